"""The kinds of character as arrays of no dimension, for the rules that only compare arrays.

On the few marks of one article, NumPy compares with these twice as fast as with numbers.
"""

from types import SimpleNamespace

import numpy as np

from saaransh.text.words import characters

kinds = SimpleNamespace(
    **{
        name: np.array(value, np.uint8)
        for name, value in vars(characters).items()
        if isinstance(value, int) and value <= characters.CASELESS
    }
)
