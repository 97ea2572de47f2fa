"""What an organiser does from the command line. It blocks, and needs no server; one that runs hears of each change."""
