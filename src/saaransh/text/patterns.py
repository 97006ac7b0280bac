"""Regular expressions, compiled on first use, since most articles need none."""

import re
from functools import cache


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)
