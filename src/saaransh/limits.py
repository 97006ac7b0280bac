"""Every limit on the size of input."""

# A long novel has about 3 million characters.
MAX_TEXT_CHARS = 20_000_000
# One summary or reference in ROUGE, whose longest common subsequence takes quadratic time.
MAX_SCORED_CHARS = 200_000
