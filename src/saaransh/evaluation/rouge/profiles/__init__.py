"""A profile is one tool's idea of words and sentences, over the shared counting core."""

from collections.abc import Callable
from typing import NamedTuple

from saaransh.arrays import Array
from saaransh.evaluation.rouge.profiles import default, pypi_rouge, xlsum


class Profile(NamedTuple):
    count_metrics: Callable[[list[str]], Array]  # ROUGE-1, -2, -4 and -L
    count_lsum: Callable[[list[str]], Array]


PROFILES = {
    "default": Profile(default.count, default.count_lsum),
    "xlsum": Profile(xlsum.count, xlsum.count_lsum),
    "pypi-rouge": Profile(pypi_rouge.count, pypi_rouge.count_lsum),
}
