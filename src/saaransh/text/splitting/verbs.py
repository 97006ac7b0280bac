"""Whether a word looks like the verb that closes a sentence, for where punctuation does not say."""

from functools import cache

import numpy as np

from saaransh.arrays import Bools, Ints
from saaransh.text.languages import languages
from saaransh.text.reading import Reading


def follows_final_verb(reading: Reading, position: Ints) -> Bools:
    """Whether one of its language's `final_verbs` ends at each position."""
    characters, endings = reading.words.characters, _endings()
    language = reading.text_language[characters.text_at(position)]
    pairs = zip(position.tolist(), language.tolist(), strict=True)
    return np.array([characters.text.endswith(endings[n], 0, at) for at, n in pairs], np.bool_)


@cache
def _endings() -> list[tuple[str, ...]]:
    return [
        tuple(form[1:] if form[0] == "-" else f" {form}" for form in language.final_verbs.split())
        for language in languages()
    ]
