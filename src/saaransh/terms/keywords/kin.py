"""Words that a reader takes for one, though no rule of inflection joins them."""

from collections import defaultdict
from collections.abc import Iterable

lazy from saaransh.terms.sounds import sound_key

_SHARED_LETTERS = 4


class Kin:
    """A set of base forms. With India it holds Indian, and with मोदी it holds Modi."""

    def __init__(self) -> None:
        self._by_opening = defaultdict[str, list[str]](list)
        # By whether they are in Latin letters. Most lists have one script, and need no sounds.
        self._unheard: dict[bool, list[str]] = {False: [], True: []}
        self._sounds: dict[bool, set[str]] = {False: set(), True: set()}

    def add(self, roots: Iterable[str]) -> None:
        for root in roots:
            self._by_opening[root[:_SHARED_LETTERS]].append(root)
            self._unheard[root.isascii()].append(root)

    def __contains__(self, root: str) -> bool:
        if any(_is_derived(root, each) for each in self._by_opening[root[:_SHARED_LETTERS]]):
            return True
        unheard, sounds = self._unheard[not root.isascii()], self._sounds[not root.isascii()]
        while unheard:
            sounds.add(sound_key(unheard.pop()))
        return bool(sounds) and sound_key(root) in sounds


def _is_derived(root: str, other: str) -> bool:
    shorter, longer = sorted((root, other), key=len)
    # A last vowel sign may change: अमेरिका, अमेरिकी.
    return longer.startswith(shorter if shorter[-1:].isalpha() else shorter[:-1])
