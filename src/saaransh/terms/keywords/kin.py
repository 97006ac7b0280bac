"""Words that a reader takes for one, though no rule of inflection joins them."""

from collections import defaultdict
from collections.abc import Iterable

lazy from saaransh.terms.sounds import sound_key

_SHARED_LETTERS, _SHARED_LATIN_LETTERS = 3, 4


class Kin:
    """A set of base forms. With India it holds Indian, with मोदी Modi, and so on."""

    def __init__(self) -> None:
        self._by_opening = defaultdict[str, list[str]](list)
        self._skeletons = set[str]()
        # By whether they are in Latin letters. Most lists have one script, and need no sounds.
        self._unheard: dict[bool, list[str]] = {False: [], True: []}
        self._sounds: dict[bool, set[str]] = {False: set(), True: set()}

    def add(self, roots: Iterable[str]) -> None:
        for root in roots:
            self._by_opening[_opening(root)].append(root)
            self._skeletons.add(_skeleton(root))
            self._unheard[root.isascii()].append(root)

    def __contains__(self, root: str) -> bool:
        if _skeleton(root) in self._skeletons:
            return True
        if any(_is_derived(root, each) for each in self._by_opening[_opening(root)]):
            return True
        unheard, sounds = self._unheard[not root.isascii()], self._sounds[not root.isascii()]
        while unheard:
            sounds.add(sound_key(unheard.pop()))
        return bool(sounds) and sound_key(root) in sounds


def _opening(root: str) -> str:
    return root[: _SHARED_LATIN_LETTERS if root.isascii() else _SHARED_LETTERS]


def _skeleton(root: str) -> str:
    """Without vowel signs, on which spellings of a name differ, if enough is left."""
    letters = "".join(filter(str.isalnum, root))
    return letters if len(letters) >= _SHARED_LETTERS else root


def _is_derived(root: str, other: str) -> bool:
    shorter, longer = sorted((root, other), key=len)
    # A last vowel sign may change: अमेरिका, अमेरिकी.
    return longer.startswith(shorter if shorter[-1:].isalpha() else shorter[:-1])
