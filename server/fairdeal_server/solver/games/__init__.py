"""One folder a game: its space, kernels, estimates and difficulty levels. `registry` lists them."""
