"""Dates as people, feeds and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import Literal, NamedTuple

from saaransh.pipeline.inputs import is_missing
from saaransh.terms.sounds import sound_key

DateOrder = Literal["dmy", "mdy"]

_ENGLISH_MONTHS = (
    "january february march april may june july august september october november december"
)
# Our languages borrow the English names, so their sound keys find them in any script.
_MONTH_KEYS = "snr pprr|prr mrs aprl m sn sl akst|akstt sptmpr|stmpr aktpr nmpr|npmpr tsmpr"
_ZONE_MINUTES = {"z": 0, "utc": 0, "gmt": 0, "ist": 330, "npt": 345, "pkt": 300}
_CLOCK = re.compile(
    r"t?(?P<hour>\d\d?)(?::|\.(?=\d\d ?[ap]\.?m))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)? ?"
    r"(?:(?P<half>[ap])\.?m\b\.?)? ?\(?(?P<zone>z|utc|gmt|ist|npt|pkt)?\)?"
    r" ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)(?![\d/.-]))?"
)
_SEPARATORS = re.compile(r"[\s,./|()\-–:،।']+")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_EXCEL_DAYS, _EXCEL_START = range(20_000, 80_000), datetime(1899, 12, 30)
_YEARS = range(1800, 2060)  # a later one is of Nepal's calendar, which is not read
_LONGEST = 100


class Dates(NamedTuple):
    moments: list[date | None]  # a `datetime` where there is a time of day
    unreadable: list[int]  # positions
    ambiguous: list[int]


def read_dates(cells: Sequence[object], order: DateOrder | None) -> Dates:
    """03/04/2026 is read as the other cells show, by a 13 or more, unless `order` says how."""
    readings = [None if _is_blank(cell) else _readings(cell) for cell in cells]
    shown = {name for each in readings if each and len(each) == 1 for name in each} - {""}
    chosen = order or (shown.pop() if len(shown) == 1 else "")
    dates = Dates([], [], [])
    for at, found in enumerate(readings):
        options = {found[chosen]} if found and chosen in found else set((found or {}).values())
        if found is not None and len(options) != 1:
            (dates.ambiguous if options else dates.unreadable).append(at)
        dates.moments.append(options.pop() if len(options) == 1 else None)
    return dates


def seconds(moment: date | None) -> float:
    """For putting in order. No date is the earliest, and no zone is UTC."""
    if moment is None:
        return -float("inf")
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _is_blank(cell: object) -> bool:
    return is_missing(cell) or str(cell).strip().lower() in ("", "nat", "nan", "null", "none")


def _readings(cell: object) -> dict[str, date]:
    """What it may mean, by the order of day and month that is assumed: "" if it shows its own."""
    text = "".join(str(unicodedata.decimal(c, c)) for c in str(cell).strip()[: _LONGEST + 1])
    with suppress(ValueError):
        if len(text) == 8 or not text.isdigit():  # more digits count seconds
            return {"": _trimmed(datetime.fromisoformat(text))}
    try:
        found = {} if len(text) > _LONGEST else _counted(text) or _written(text.lower())
    except ValueError, OverflowError, OSError:
        return {}
    return {order: _trimmed(each) for order, each in found.items() if each.year in _YEARS}


def _counted(text: str) -> dict[str, datetime]:
    if not re.fullmatch(r"\d+(\.\d+)?", text):
        return {}
    number = float(text)
    if int(number) in _EXCEL_DAYS:
        return {"": _EXCEL_START + timedelta(seconds=round(number * 86_400))}
    for unit in (1, 1e3):  # seconds or milliseconds since 1970
        if 1e9 <= number / unit < 4e9:
            return {"": datetime.fromtimestamp(number // unit, UTC)}
    return {}


def _written(text: str) -> dict[str, datetime]:
    clock = _CLOCK.search(text)
    rest = text if clock is None else f"{text[: clock.start()]} {text[clock.end() :]}"
    words = _SEPARATORS.split(re.sub(r"\d+", r" \g<0> ", _ORDINAL.sub("", rest)))
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    months = {month for word in words if (month := _month(word))}
    orders: dict[str, tuple[str, str | int, str]] = {}  # year, month, day
    if len(numbers) == 2 and len(months) == 1:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        orders[""] = year, months.pop(), day
    elif len(numbers) == 3 and not months:
        first, second, last = numbers
        if len(first) == 4:
            orders[""] = first, second, last
        else:
            orders = {"dmy": (last, second, first), "mdy": (last, first, second)}
    found = {}
    for order, (year, its_month, day) in orders.items():
        with suppress(ValueError):
            calendar = date(int(year) + 2000 * (len(year) == 2), int(its_month), int(day))
            found[order] = datetime.combine(calendar, _time_of_day(clock) if clock else time())
    return found


def _month(word: str) -> int:
    """From 1, or 0 for any other word."""
    if word.isascii():
        names = (len(word) >= 3 and name.startswith(word) for name in _ENGLISH_MONTHS.split())
    else:
        names = (sound_key(word) in keys.split("|") for keys in _MONTH_KEYS.split())
    return next((number for number, is_it in enumerate(names, 1) if is_it), 0)


def _time_of_day(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    offset = _ZONE_MINUTES.get(clock["zone"])
    if clock["sign"]:
        offset = int(clock["sign"] + "1") * (60 * int(clock["hours"]) + int(clock["minutes"]))
    zone = None if offset is None else timezone(timedelta(minutes=offset))
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)


def _trimmed(moment: datetime) -> date:
    """Spreadsheets and data frames hold a plain day as its midnight."""
    is_day = moment.tzinfo is None and moment.time() == time()
    return moment.date() if is_day else moment.replace(microsecond=0)
