"""Regular expressions, compiled on first use, since most articles need none."""

import re
from functools import cache

# A digit of any of our scripts. `search` overlooks those that `(?u:\d)` would match.
DIGITS = "0-9٠-٩۰-۹०-९০-৯੦-੯૦-૯୦-୯௦-௯౦-౯೦-೯൦-൯"


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)
