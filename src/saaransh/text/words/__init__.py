"""From characters to words: their kinds, hashes, listed roles and language."""
