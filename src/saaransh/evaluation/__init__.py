"""Scores for summaries, and comparisons of methods."""
