"""The words and the sentence around a hint of debris, for the rules that judge one at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from saaransh.arrays import Ints
from saaransh.text.languages import Language, languages
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.splitting.verbs import final_verbs
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

# From a visible character to an end. An empty span is a spot, which spoils its whole sentence.
Span = tuple[int, int]

REACH = 600  # characters that a link, a credit or a list of headlines may run to
VISARGAS = "ঃઃःਃଃఃಃഃ"  # letters that people type for a colon
BLANKS = r"[\s\xa0\u200b\ufeff]{0,20}"
_WIDEST_GAP = 8
_SENTENCE_WORDS = 4
_PROSE, _NAMING = roles.STOP_WORD | roles.SPEECH_VERB, roles.DATE | roles.BYLINE | roles.DATELINE
_END_MARK = r"[.?!।॥۔؟|…][^\w\u0600-\u0d7f]*$"


class Hint(NamedTuple):
    """A listed phrase, and the sentence that it stands in."""

    word: int
    length: int  # in words
    roles: int
    start: int
    end: int
    next_roles: int
    next_lead_in: int
    first: int
    final: int


class Surroundings:
    """No rule looks further than `REACH`, nor into another text."""

    def __init__(self, reading: Reading, cuts: Ints) -> None:
        words, characters = reading.words, reading.words.characters
        # Views, which give plain numbers quickly and spare making lists.
        self.reading, self.text, self.kind = reading, characters.text, characters.kind.data
        self.word_start, self.word_end = words.start.data, words.end.data
        self.roles = reading.word_roles.data
        self._cuts, self._text_start = cuts.data, characters.text_start.data

    def texts(self) -> Iterator[tuple[int, int, Language]]:
        numbers = self.reading.text_language.tolist()
        for (start, end), number in zip(pairwise(self._text_start), numbers, strict=True):
            yield start, end - len(kinds.PADDING), languages()[number]

    def article(self, position: int) -> Span:
        after = bisect_right(self._text_start, position)
        first, final = self._text_start[after - 1], self._text_start[after] - len(kinds.PADDING)
        return max(first, position - REACH), min(final, position + REACH)

    def sentence(self, position: int) -> Span:
        """Without blanks at its ends. It is empty where only blanks are left."""
        after = self.sentence_number(position)
        first = max(self._cuts[after - 1], position - REACH)
        final = self._cuts[after]
        if final > position + REACH:
            blank = self.text.rfind(" ", position + 1, position + REACH)
            final = blank if blank > 0 else position + REACH
        piece = self.text[first:final].rstrip()
        final = first + len(piece)
        return final - len(piece.lstrip()), final

    def sentence_number(self, position: int) -> int:
        return bisect_right(self._cuts, position)

    def opens(self, first: int, position: int) -> bool:
        """Whether no word stands between the two."""
        gap = self.kind[first:position]
        return not gap or (len(gap) <= _WIDEST_GAP and max(gap) < kinds.DIGIT)

    def opens_sentence(self, position: int) -> bool:
        """Enough words follow on the line, and the first is not tied to what came before."""
        line = self.text[position : self.article(position)[1]].partition("\n")[0]
        words = self.words(position, position + len(line))
        if len(words) < _SENTENCE_WORDS or line.lstrip()[0] == ",":
            return False
        role = self.roles[words[0]]
        return not role & (roles.POSTPOSITION | roles.QUOTATIVE) or bool(
            role & roles.LEANING_OPENER
        )

    def trimmed(self, start: int, end: int) -> int:
        """The end, less the blanks before it."""
        return start + len(self.text[start:end].rstrip())

    def skip(self, source: str, position: int) -> int:
        """Past this pattern, if it stands here."""
        found = pattern(source).match(self.text, position)
        if not found or found.end() == position:
            return position
        return max(position, min(found.end(), self.article(position)[1]))

    def words(self, start: int, end: int) -> range:
        """Those that start in this stretch."""
        return range(bisect_left(self.word_start, start), bisect_left(self.word_start, end))

    def count_words(self, start: int, end: int) -> int:
        return len(self.words(start, end))

    def any_role(self, start: int, end: int, role: int) -> bool:
        words = self.words(start, end)
        return self._any_role(words.start, words.stop, role)

    def has_role(self, hint: Hint, role: int) -> bool:
        """Whether any of its words has."""
        return self._any_role(hint.word, hint.word + hint.length, role)

    def _any_role(self, first_word: int, stop: int, role: int) -> bool:
        return bool(reduce(or_, self.roles[first_word:stop], 0) & role)

    def is_phrase(self, start: int, end: int) -> bool:
        """Whether the stretch is one listed phrase."""
        words = self.words(start, end)
        return bool(words and self.reading.word_phrase_length[words[0]] == len(words))

    def before_prose(self, start: int, end: int) -> tuple[int, int]:
        """Where the first function word or verb of speech starts, and all the roles before it."""
        seen = 0
        for word in self.words(start, end):
            role = self.roles[word]
            # The initial in "के. राव" is no function word.
            if (
                role & _PROSE
                and not role & _NAMING
                and self.kind[self.word_end[word]] != kinds.STOP
            ):
                return self.word_start[word], seen
            seen |= role
        return end, seen

    def is_prose(self, start: int, end: int) -> bool:
        """As names and dates are not."""
        return self.before_prose(start, end)[0] < end

    def is_marked(self, end: int) -> bool:
        """Whether an end mark stands just before this position."""
        start = max(end - _WIDEST_GAP, self.article(end)[0])
        return pattern(_END_MARK).search(self.text, start, end) is not None

    def ends_in_verb(self, end: int) -> bool:
        return self.text.endswith(final_verbs(self.language(end).code), 0, end)

    def language(self, position: int) -> Language:
        text = bisect_right(self._text_start, position) - 1
        return languages()[int(self.reading.text_language[text])]
