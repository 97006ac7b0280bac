"""From characters to words and sentences."""
