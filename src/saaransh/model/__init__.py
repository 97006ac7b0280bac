"""The fitted model behind `coverage` and `hybrid`: its features, networks, search and file."""
