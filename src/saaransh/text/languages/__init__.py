"""What is particular to each language: one TOML file each, named by its code."""

import os
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from saaransh.errors import OptionError

UNKNOWN = "und"
_OPTIONAL_SIGNS = dict.fromkeys(map(ord, "\u093c\u09bc\u0a3c\u0b3c\u200c\u200d"))


class Language(NamedTuple):
    """One data file. Words are separated by whitespace, and phrases by line breaks.

    From `sure_openers` to `teasers`, a phrase may offer choices: see `spell_out`.
    """

    code: str
    name: str
    # What else it is called: its three-letter codes, and its names in its own script and in Hindi.
    aliases: str = ""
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
    # Letters that none of the other languages has.
    own_letters: str = ""
    # Function words. They also tell apart the languages that share a script.
    stop_words: str = ""
    # Words that ask, and so are not looked for in the answer: "who", "how many".
    question_words: str = ""
    # Words that show a question to be after a number or a date.
    number_questions: str = ""
    # Its commonest words in Latin letters, for text that is typed that way.
    romanized_words: str = ""
    # Words whose full stop does not end a sentence: titles, and the names of letters.
    abbreviations: str = ""
    # Words whose full stop does not end a sentence when a number or a reference follows.
    number_abbreviations: str = ""
    # Abbreviations that close a name, and so may also close a sentence: "Ltd.", "Ors."
    closing_abbreviations: str = ""
    # Letters and numerals that number the items of a list.
    list_numbers: str = ""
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
    # Words in the search tags that stand before a story in another script.
    tags: str = ""
    # Months, weekdays, time zones and the like.
    date_words: str = ""
    # Words that make a date a time stamp: "updated".
    stamps: str = ""
    # Words that add nothing to a greeting or a call: "video", "channel", "friends".
    channel_words: str = ""
    # Phrases that are seldom anywhere but first in a sentence: "it is worth noting that".
    sure_openers: str = ""
    # Words and phrases that mark a byline: "correspondent", "web desk", and some newspapers.
    bylines: str = ""
    # How a speaker greets the audience, or takes leave.
    greetings: str = ""
    # Calls to like, share and subscribe, as they are said to the audience.
    calls: str = ""
    # Phrases that promise what is to come: "read on to know".
    teasers: str = ""
    # Headings over what an outline leaves out, with commas between them.
    apparatus: str = ""
    # The same, for headings over what may be a mere list.
    attachments: str = ""
    # On each line, the ending of a base form ("-" for none), then endings that stand in for it.
    # Each dot before the first asks for a character of stem, which protects short words.
    # Lines apply one after another, so endings that stack are listed once.
    inflections: str = ""
    # Endings, or whole words, that only look inflected.
    uninflected: str = ""
    # Base forms too general to be keywords: numbers, times, and the commonest verbs.
    plain_words: str = ""
    # Verbs, which are no keywords. Each line is `stems + endings` ("-" for none), or whole words.
    # With no stems, the endings mark any word.
    verbs: str = ""
    # Nouns that only look like one of `verbs`, or like a form of one of `plain_words`.
    nouns: str = ""
    # Words that a verb follows, and words that a noun follows.
    verb_leads: str = ""
    noun_leads: str = ""
    # Words that show what a sentence does, by role: see `model/features/cues.py`.
    cues: Mapping[str, str] = MappingProxyType({})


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


def spell_out(phrases: str) -> list[str]:
    """`hi|hello |dear all` is four phrases: "hi all", "hi dear all", "hello all" and so on."""
    choices = ([word.split("|") for word in line.split()] for line in phrases.splitlines())
    return [" ".join(words) for line in choices if line for words in product(*line)]


@cache
def _numbers() -> dict[str, int]:
    return {
        _plain_name(spelling): number
        for number, language in enumerate(languages())
        for spelling in (language.code, language.name, *language.aliases.split())
    }


def _plain_name(lang: str) -> str:
    """Without a region or a script, and without the nuktas and joiners that people leave out."""
    name = lang.strip().lower().replace("_", "-").replace("(", "-").partition("-")[0].strip()
    return unicodedata.normalize("NFD", name).translate(_OPTIONAL_SIGNS)


def language_number(lang: str) -> int:
    """The position of a language given as `hi`, `hi-IN`, `hin_Deva`, `Hindi` or `हिंदी`."""
    number = _numbers().get(_plain_name(str(lang)))
    if number is None:
        codes = ", ".join(language.code for language in languages())
        raise OptionError(f"Unknown language {lang!r}. Use one of {codes}, or leave it out.")
    return number
