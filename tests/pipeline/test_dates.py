import random
from datetime import date, datetime

import pandas as pd
import pytest

from saaransh.pipeline.dates import read_dates
from saaransh.text.languages import languages


def iso(cells, order=None):
    return [each and each.isoformat() for each in read_dates(cells, order).moments]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *((cell, "2026-12-04") for cell in ("2026-12-04", " 2026/12/4 ", "20261204", 20261204)),
        *((cell, "2026-12-04") for cell in ("4 Dec 2026", "December 4th, 2026", "04-Dec-26")),
        *((cell, "2026-12-04") for cell in ("Friday, 4 December 2026", "४ दिसंबर २०२६", 46360)),
        *((cell, "2026-12-04") for cell in ("டிசம்பர் 4, 2026", "৪ ডিসেম্বর ২০২৬", "4 دسمبر 2026")),
        (date(2026, 12, 4), "2026-12-04"),
        (datetime(2026, 12, 4), "2026-12-04"),
        (pd.Timestamp("2026-12-04 09:30"), "2026-12-04T09:30:00"),
        ("2026-12-04T09:30:00.123Z", "2026-12-04T09:30:00+00:00"),
        ("2026-12-04 09:30:00 UTC", "2026-12-04T09:30:00+00:00"),
        ("Fri, 04 Dec 2026 09:30:00 +0530", "2026-12-04T09:30:00+05:30"),
        ("Updated: Dec 4, 2026 12:05 AM IST", "2026-12-04T00:05:00+05:30"),
        ("25.12.2026, 9.30 pm", "2026-12-25T21:30:00"),
        ("12/25/26 21:30", "2026-12-25T21:30:00"),
        ("04/04/2026", "2026-04-04"),
        (46360.5, "2026-12-04T12:00:00"),
        (1796376600, "2026-12-04T09:30:00+00:00"),
        ("1796376600000", "2026-12-04T09:30:00+00:00"),
    ],
)
def test_dates_as_they_are_written(cell, expected):
    assert iso([cell]) == [expected]


@pytest.mark.parametrize(
    "language",
    [each for each in languages() if each.date_words and each.code != "ne"],
    ids=lambda each: each.code,
)
def test_every_month_is_known_in_every_language(language):
    found = iso([f"4 {word} 2026" for word in language.date_words.split()])
    assert {each[5:7] for each in found if each} == {f"{month:02}" for month in range(1, 13)}


def test_the_other_dates_or_an_option_settle_day_and_month():
    assert iso(["03/04/2026", "25/04/2026"])[0] == "2026-04-03"
    assert iso(["03/04/2026", "04/25/2026"])[0] == "2026-03-04"
    assert iso(["03/04/2026"], "mdy") == ["2026-03-04"]
    for others in ([], ["2026-04-25"], ["04/04/2026"], ["25/04/2026", "04/25/2026"]):
        dates = read_dates(["03/04/2026", *others], None)
        assert (dates.moments[0], dates.ambiguous) == (None, [0])


def test_an_unreadable_date_is_named_and_a_blank_one_is_not():
    cells = [
        "yesterday",
        "31/02/2026",
        "2026",
        "Dec 4",
        "४ साउन २०८३",
        "4 Dec 2026 25:00",
        "",
        None,
        pd.NaT,
    ]
    assert read_dates(cells, None) == ([None] * 9, [0, 1, 2, 3, 4, 5], [])


def test_no_cell_raises():
    rng = random.Random(0)
    pieces = [*"0129/-.: +TZ²४", "2026", "99", "dec", "pm", "मई", "1e400", "\ud800", "00:00"]
    cells = ["".join(rng.choices(pieces, k=rng.randrange(14))) for _ in range(3000)]
    assert len(read_dates([*cells, "9" * 5000, [], b"x"], None).moments) == 3003
