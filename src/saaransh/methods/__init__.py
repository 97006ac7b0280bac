"""The registry of methods. Each is one file, which ends in its record."""

from saaransh.methods import (
    coverage,
    hybrid,
    kl,
    lead,
    lexrank,
    lsa,
    luhn,
    paper,
    sumbasic,
    textrank,
)
from saaransh.options import Options
from saaransh.ranking.method import Method

_FILES = (coverage, hybrid, kl, lead, lexrank, lsa, luhn, paper, sumbasic, textrank)
METHODS: dict[str, Method] = {file.METHOD.name: file.METHOD for file in _FILES}


def method_of(options: Options) -> Method:
    """`options` have been checked."""
    return METHODS[str(options["method"])]
