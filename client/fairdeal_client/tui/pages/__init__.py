"""One file for each page of the terminal game."""
