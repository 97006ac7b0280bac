"""Sound keys: one spelling for a word, whatever script it is written in.

A word is first put into rough Latin letters (`romanized`). Its key is what is left without vowels,
h, v and y, with voiced sounds folded into voiceless and all sibilants into s: "metro", मेट्रो,
மெட்ரோ and میٹرو are all "mtr". A weak sound that opens a word leaves a mark: "a", or "p" for a v,
which Bengali writes as b. Names, numbers and loanwords then match across languages.

Endings are kept, so an inflected word's key starts with its stem's. Many words share a key of one
or two letters: weigh such a match lightly, or compare the romanized words too.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Ints
from saaransh.terms.inflection import spellings
from saaransh.text.sentences import Batch

# Unicode's blocks for these nine scripts run in parallel, so Devanagari's letters stand for all.
_BRAHMIC = range(0x0900, 0x0D80)
_BLOCK = 0x80
# Each letter, then its sound. Capitals are sounds that depend on their neighbours: see `_SOUNDS`.
_CONSONANTS = (
    "कk खk गg घg ङN चc छc जj झj ञY टt ठt डd ढd णn तt थt दd धd नn ऩn पp फp बb भb मm यy रr ऱR लl "
    "ळl ऴl वv शs षs सs हh"
)
_VOWELS = "अa आa इi ईi उu ऊu ऋri ॠri ऍe ऎe एe ऐai ऑo ऒo ओo औau ँM ंM ॐom"
_VOWEL_SIGNS = "ाa िi ीi ुu ूu ृri ॄri ॅe ॆe ेe ैai ॉo ॊo ोo ौau ्"
_UNPARALLELED = (
    "ॲa ংN ঁ ৎt ৰra ৱva ੰM ੜda ୟya ୱva ంW ಂW ംW ൗ<au ൺn ൻn ർr ൽl ൾl ൿk ൔm ൎr "
    "اa بb پp تt ٹt ثs جj چc حh خk دd ڈd ذj رr ڑd زj ژj سs شs صs ضj طt ظj عa غg فp قk کk كk گg "
    "لl مm نn ںM وo ہh هh ەh ۃt ةt ھ ء یi يi ىi ےe"
)

# English spelling, and the usual ways of typing Indian words, in order. A C is a c that stays.
_LATIN = (
    (r"(?:ss|[st])ion", "san"),
    (r"[ct]i(?=al|ous)", "s"),
    (r"ture(?=s?$)", "Car"),
    (r"^kn", "n"),
    (r"igh(?=t|$)", "ai"),
    (r"ough", "o"),
    (r"ch(?=r|n)|(?<=^s)ch", "k"),
    (r"t?c+h+", "C"),
    (r"c(?=[eiy])", "s"),
    (r"[cq]", "k"),
    (r"x", "ks"),
    (r"dg(?=e)|g(?=e[sd]?$|eo|en[cet]|erm|y$)", "j"),
    (r"zh", "l"),
    (r"z", "j"),
    (r"f", "p"),
    (r"w", "v"),
    (r"(?<=[kgjtdpbs])h", ""),
    (r"(?<=a)rh", "d"),
    (r"ee", "i"),
    (r"oo", "u"),
    (r"C", "c"),
)
_URDU = (
    # A doubled consonant is written once, so two in a row have an unwritten vowel between them.
    (r"([\u0628-\u06d3])(?=\1)", r"\1a"),
    ("^\N{ARABIC LETTER WAW}", "v"),
)
_SPELLING_RULES = (re.compile("[A-Za-z]"), _LATIN), (re.compile("[\u0628-\u06d3]"), _URDU)
_SOUNDS = (
    (r"<e<[au]", "<o"),  # Unicode's o is two signs in Bengali, Odia and the south
    (r"a?<", ""),  # a sign replaces the vowel that its consonant carries
    (r"^oy(?=[ae])", "v"),  # Bengali ওয়া
    (r"nR", "nt"),  # Malayalam ന്റ
    (r"RR", "t"),  # and റ്റ
    (r"R", "r"),
    (r"jY", "gy"),
    (r"Y", "n"),
    (r"Mh", "ng"),  # सिंह, Singh
    (r"N(?![kg])", "ng"),
    (r"[MW](?=[pbm])|W(?![kgcjtdns])", "m"),
    (r"M$", ""),  # a nasal vowel
    (r"[MNW]", "n"),
    (r"([a-z])\1+", r"\1"),
)
_FOLDED = str.maketrans("gcjdb", "ksstp", ",")
_SKELETON = ((r"([kstp])\1+", r"\1"), (r"^v", "p"), (r"^[aeiouhy]", "A"))
_STRONG = str.maketrans("A", "a", "aeiouhvy")
_OPENING_VOWEL = ((r"^[aeiouy]+", "A"),)
_VOICED = str.maketrans("vc", "bs", "aeiouy")
_VOWELLED = str.maketrans("gcjdbveo", "ksstppiu", "ahy")
_SINGLE = ((r"([a-z])\1+", r"\1"),)
_NO_NUMBERS = ((r"^\d.*", ""),)
_ONLY_NUMBERS = ((r"[^\d.,\n].*|,", ""),)


def romanized(words: Sequence[str]) -> list[str]:
    """Each word in rough lower-case Latin letters, with its vowels: किराया is "kiraya".

    Digits become ASCII, and the letters of scripts that are not ours stay as they are.
    """
    return _romanize(words).split("\n")[: len(words)]


def sound_keys(words: Sequence[str]) -> list[str]:
    """Each word's key. Many at once cost least."""
    return keys_of(romanized(words))


def keys_of(sounds: Sequence[str]) -> list[str]:
    """The keys of words that are already romanized."""
    return _keys("\n".join(sounds)).split("\n")[: len(sounds)]


class SoundForms(NamedTuple):
    """Each word in several forms. A number has only the last, and no other word has that."""

    key: list[str]
    voiced: list[str]  # also tells g from k, j from s, and so on, as Tamil does not
    vowelled: list[str]  # the key with its i and u sounds, which Urdu often leaves out
    number: list[str]


def sound_forms(words: Sequence[str]) -> SoundForms:
    text = _romanize(words)
    letters = _rewrite(text, _NO_NUMBERS)
    forms = (
        _keys(letters),
        _rewrite(letters, _OPENING_VOWEL).translate(_VOICED),
        _rewrite(_rewrite(letters, _OPENING_VOWEL).translate(_VOWELLED), _SINGLE),
        _rewrite(text, _ONLY_NUMBERS),
    )
    return SoundForms(*(each.split("\n")[: len(words)] for each in forms))


@lru_cache(maxsize=1 << 15)
def sound_key(word: str) -> str:
    return sound_keys([word])[0]


def distinct_sounds(batch: Batch, word: Ints) -> tuple[list[str], Ints]:
    """The keys of the distinct words among these, and for each word the place of its own."""
    _, example, place = np.unique(batch.word_hash[word], return_index=True, return_inverse=True)
    return sound_keys(spellings(batch, word[example])), place


def _keys(romanized: str) -> str:
    return _rewrite(romanized.translate(_FOLDED), _SKELETON).translate(_STRONG)


def _romanize(words: Sequence[str]) -> str:
    """All words at once, a line each, so that every rule is one pass in C."""
    text = "\n".join(word.replace("\n", "") for word in words)
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    for letter, rules in _SPELLING_RULES:
        if letter.search(text):
            text = _rewrite(text, rules)
    return _rewrite(text.translate(_letters()), _SOUNDS)


def _rewrite(text: str, rules: tuple[tuple[str, str], ...]) -> str:
    for pattern, sound in _compiled(rules):
        text = pattern.sub(sound, text)
    return text


@cache
def _compiled(rules: tuple[tuple[str, str], ...]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.MULTILINE), sound) for pattern, sound in rules]


class _Letters(dict[int, str]):
    """The sound of each character, worked out when it is first met."""

    def __missing__(self, point: int) -> str:
        character = chr(point)
        category = unicodedata.category(character)
        if character.isdecimal():
            sound = str(unicodedata.decimal(character))
        elif point in _BRAHMIC:
            sound = self.get(_BRAHMIC.start + point % _BLOCK, "")
        elif character in "\n.," or category in ("Ll", "Lo", "Mc"):
            sound = character
        else:
            sound = ""
        self[point] = sound
        return sound


@cache
def _letters() -> _Letters:
    tables = (_CONSONANTS, "{}a"), (_VOWELS, "{}"), (_VOWEL_SIGNS, "<{}"), (_UNPARALLELED, "{}")
    return _Letters(
        (ord(entry[0]), form.format(entry[1:])) for table, form in tables for entry in table.split()
    )
