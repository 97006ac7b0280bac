"""A profile is one tool's idea of words and sentences, over the shared counting core.

Each module has `count(texts)` for ROUGE-1, -2, -4 and -L, and `count_lsum(texts)`.
"""

PROFILES = ("default", "xlsum", "pypi-rouge")
