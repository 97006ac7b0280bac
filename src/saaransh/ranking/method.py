"""What there is to know of a method."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from saaransh.options import MethodName, Options, declared
from saaransh.ranking.task import Ranking, Task
from saaransh.terms.matches import Matches
from saaransh.text.sentences import Batch
lazy from saaransh.terms.query import match_words


def _by_words(batch: Batch, queries: Sequence[str], options: Options) -> Matches:
    return match_words(batch, queries)


class Method(NamedTuple):
    name: MethodName
    rank: Callable[[Task], Ranking]
    default_length: Options = {"words": 75}  # noqa: RUF012
    match_query: Callable[[Batch, Sequence[str], Options], Matches] = _by_words
    # It loads an encoder, which takes gigabytes and uses every core, so it runs in one process.
    neural: bool = False

    @property
    def trained(self) -> bool:
        return self.name in declared()["model"].methods
