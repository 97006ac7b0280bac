"""The fitted model behind `coverage` and `hybrid`: its features, networks and file."""
