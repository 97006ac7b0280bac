"""Every limit on the size of input."""

# A long novel has about 3 million characters.
MAX_TEXT_CHARS = 20_000_000
