"""Counting terms, weighting them, and the spectrum of the result."""
