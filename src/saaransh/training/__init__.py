"""Fits the model of `coverage` and `hybrid` to labelled articles."""
