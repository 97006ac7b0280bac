"""One file a method. Each has `rank(job: Job) -> Ranking`, and is found by its file name."""

import os
from functools import cache

DEFAULT_METHOD = "paper"


@cache
def method_names() -> tuple[str, ...]:
    files = os.listdir(__path__[0])  # noqa: PTH208
    return tuple(sorted(name[:-3] for name in files if name.endswith(".py") and name[0] != "_"))
