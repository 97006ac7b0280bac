"""What is particular to each language: one TOML file each, named by its code."""

import os
import tomllib
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from saaransh.errors import OptionError

UNKNOWN = "und"


class Language(NamedTuple):
    """One data file. Words are separated by whitespace, and phrases by line breaks."""

    code: str
    name: str
    # The first word of the Unicode names of its letters, such as "DEVANAGARI".
    script: str = ""
    # Named when a text is in its script and no common word tells more.
    script_default: bool = False
    # Characters that end sentences here, besides . ? ! and the dandas.
    end_marks: str = ""
    # The letter that people type for a colon.
    visarga: str = ""
    # Spellings that compare equal: one character, and what it stands for (perhaps nothing).
    same_letters: Mapping[str, str] = MappingProxyType({})
    # Function words. They also tell apart the languages that share a script.
    stop_words: str = ""
    # Its commonest words in Latin letters, for text that is typed that way.
    romanized_words: str = ""
    # Words whose full stop does not end a sentence: titles, and the names of letters.
    abbreviations: str = ""
    # Words whose full stop does not end a sentence when a number follows.
    number_abbreviations: str = ""
    # Names of letters that are also words that end sentences: initials only beside another.
    ambiguous_initials: str = ""
    # Words that tie a quotation to the rest of its sentence. One that is also among the
    # `leaning_openers` does so only after a closing quote, a "?" or a "!".
    quotatives: str = ""
    # Case markers and the like, which cannot open a sentence.
    postpositions: str = ""
    # Verbs that close a sentence. A dash before one makes it an ending.
    final_verbs: str = ""
    # Whether ".." is typed for a pause. It then ends a sentence only after one of `final_verbs`.
    pause_dots: bool = False
    # Words that end a dateline: cities, and "bureau" and the like.
    datelines: str = ""
    # Forms of "said", "asked" and the like.
    speech_verbs: str = ""
    # Words and phrases that, opening a sentence, make it lean on the one before.
    leaning_openers: str = ""
    # Words that show where a glued sentence starts ("StudyThe"), since no name ends in them.
    openers: str = ""
    # The same, but names do end in them ("LinkedIn").
    ambiguous_openers: str = ""
    # Words that often end a heading or a caption.
    heading_tags: str = ""
    # Phrases that introduce a link to another story, or a credit: debris starts with them.
    lead_ins: str = ""
    # Ordinary words that act as lead-ins before a colon ("Watch:"), and phrases that open a byline.
    labels: str = ""
    # Words that make a short bracket a credit: news agencies, "photo", "input".
    credits: str = ""
    # Stock captions, such as "file photo".
    captions: str = ""
    # Phrases that make their whole sentence debris.
    boilerplate: str = ""
    # What a page shows in place of an embedded post. SITE stands for Twitter and its kin.
    placeholders: str = ""
    # On each line, the ending of a base form ("-" for none), then endings that stand in for it.
    # Each dot before the first asks for a character of stem, which protects short words.
    # Lines apply one after another, so endings that stack are listed once.
    inflections: str = ""
    # Endings, or whole words, that only look inflected.
    uninflected: str = ""
    # Base forms too general to be keywords: numbers, times, and the commonest verbs.
    plain_words: str = ""


@cache
def languages() -> tuple[Language, ...]:
    """Every language, in order of code. Arrays hold a language as its position here."""
    # os.path, because pathlib and importlib.resources are slow to import.
    folder = os.path.dirname(__file__)
    found = []
    for name in sorted(os.listdir(folder)):
        if name.endswith(".toml"):
            with open(f"{folder}/{name}", "rb") as file:
                found.append(Language(name.removesuffix(".toml"), **tomllib.load(file)))
    return tuple(found)


def guests(host: Language) -> list[Language]:
    """Whose lists apply to the words in other scripts, such as English in a Hindi text."""
    return [each for each in languages() if each.script_default and each.script != host.script]


@cache
def _numbers() -> dict[str, int]:
    return {
        spelling.lower(): number
        for number, language in enumerate(languages())
        for spelling in (language.code, language.name)
    }


def language_number(lang: str) -> int:
    """The position of a language given as `hi`, `HI`, `hi-IN` or `Hindi`."""
    number = _numbers().get(str(lang).strip().lower().replace("_", "-").partition("-")[0])
    if number is None:
        codes = ", ".join(language.code for language in languages())
        raise OptionError(f"Unknown language {lang!r}. Use one of {codes}, or leave it out.")
    return number
