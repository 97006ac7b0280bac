"""Whether a word looks like the verb that closes a sentence, for where punctuation does not say."""

from functools import cache

import numpy as np

from saaransh.arrays import Bools, Ints
from saaransh.text.languages import language_number, languages
from saaransh.text.reading import Reading


def follows_final_verb(reading: Reading, position: Ints) -> Bools:
    """Whether one of its language's `final_verbs` ends at each position."""
    characters = reading.words.characters
    language = reading.text_language[characters.text_at(position)]
    endings = [final_verbs(languages()[number].code) for number in language.tolist()]
    pairs = zip(endings, position.tolist(), strict=True)
    return np.array([characters.text.endswith(each, 0, at) for each, at in pairs], np.bool_)


@cache
def final_verbs(lang: str) -> tuple[str, ...]:
    """As `str.endswith` takes them: a whole word has a blank before it."""
    forms = languages()[language_number(lang)].final_verbs.split()
    return tuple(form[1:] if form[0] == "-" else f" {form}" for form in forms)
