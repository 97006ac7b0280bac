"""The sentence around a hint of debris, for the rules that judge one hint at a time."""

from bisect import bisect_right

from saaransh.arrays import Ints
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds

# From a visible character to an end. An empty span is a spot, which spoils its whole sentence.
Span = tuple[int, int]

REACH = 600  # characters that a link, a credit or a list of headlines may run to
_WIDEST_GAP = 8


class Surroundings:
    """Nothing here looks further than `REACH`, nor into another text."""

    def __init__(self, reading: Reading, cuts: Ints) -> None:
        characters = reading.words.characters
        self.reading, self.text, self.kind = reading, characters.text, characters.kind.data
        # Bisecting a view spares making a list of every cut.
        self._cuts, self._text_start = cuts.data, characters.text_start.data

    def article(self, position: int) -> Span:
        after = bisect_right(self._text_start, position)
        first, final = self._text_start[after - 1], self._text_start[after] - len(kinds.PADDING)
        return max(first, position - REACH), min(final, position + REACH)

    def sentence(self, position: int) -> Span:
        """Without blanks at its ends. It is empty where only blanks are left."""
        after = bisect_right(self._cuts, position)
        first = max(self._cuts[after - 1], position - REACH)
        final = self._cuts[after]
        if final > position + REACH:
            blank = self.text.rfind(" ", position + 1, position + REACH)
            final = blank if blank > 0 else position + REACH
        piece = self.text[first:final]
        final = first + len(piece.rstrip())
        return final - len(piece.strip()), final

    def opens(self, first: int, position: int) -> bool:
        """Whether no word stands between the two."""
        gap = self.kind[first:position]
        return not gap or (len(gap) <= _WIDEST_GAP and max(gap) < kinds.DIGIT)
