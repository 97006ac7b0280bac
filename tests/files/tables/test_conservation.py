"""Whatever saved a table, each of its rows is in the output once, in order, under its own id."""

import csv
import random

import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from saaransh import summarize_many
from saaransh.files.batch import summarize_table
from saaransh.files.tables import Table

PIECES = [
    *'"",,;|\t\n\'',
    '""',
    "\n\n",
    ", ",
    " ",
    "id",
    "text",
    "नदी बढ़ी।",
    "آج",
    "Owls hunt.",
    "7",
]
SEEDS = range(12)


def awkward_table(seed):
    """Its names and rows. None is an empty cell."""
    rng = random.Random(seed)
    names = ["text", *rng.sample(["title", "tags; topics", "a,b", "desk"], rng.randrange(3))]
    names += ["id"] * (seed % 3 > 0)
    rng.shuffle(names)

    def cell(name, number):
        if name == "id":
            return rng.choice(["r{}", "00{}", 'a,"{}"']).format(number)
        pieces = [*rng.choices(PIECES, k=rng.randrange(6)), f" row {number} "]
        rng.shuffle(pieces)
        return "".join(pieces).strip() if rng.random() < 0.85 else None

    rows = [[cell(name, n) for name in names] for n in range(9)]
    rows[rng.randrange(8)] = [None] * len(names)
    rows[-1][names.index("text")] = "The last row."
    return names, rows


def check(path, names, rows):
    records = [dict(zip(names, row, strict=True)) for row in rows]
    found = list(Table(path))
    expected = [(r.get("id", str(n)) or "", r["text"] or "") for n, r in enumerate(records, 1)]
    # Where there are ids, a wholly blank row may or may not be a row.
    assert [(r.id, r.text) for r in found if r.id] == [row for row in expected if row[0]], path.name
    output = path.with_name(f"{path.name}.jsonl")
    summarize_table(Table(path), output, method="lead", words=5)
    summaries = summarize_many([row.text for row in found], method="lead", words=5)
    written = [(row.id, row.summary) for row in Table(output, needs=["summary"])]
    assert written == [(row.id, each.text) for row, each in zip(found, summaries, strict=True)]


def by_csv(**dialect):
    def save(path, names, rows):
        with open(path, "w", encoding="utf-8", newline="") as file:
            csv.writer(file, **dialect).writerows([names, *rows])

    return save


def by_pandas(method, **options):
    return lambda path, names, rows: getattr(pd.DataFrame(rows, columns=names), method)(
        path, **options
    )


def by_polars(method, **options):
    def save(path, names, rows):
        frame = pl.DataFrame(rows, dict.fromkeys(names, pl.String), orient="row")
        getattr(frame, method)(path, **options)

    return save


def in_two_sheets(path, names, rows):
    cut = next(at for at in range(4, 9) if any(rows[at - 1]))
    with xlsxwriter.Workbook(path) as book:
        for part in (rows[:cut], rows[cut:]):
            page = book.add_worksheet()
            for at, row in enumerate([names, *part]):
                page.write_row(at, 0, row)


WRITERS = {
    "csv.csv": by_csv(),
    "semicolons.csv": by_csv(delimiter=";"),
    "quoted.csv": by_csv(quoting=csv.QUOTE_ALL),
    "csv.tsv": by_csv(dialect="excel-tab"),
    "pandas.csv": by_pandas("to_csv"),
    "pandas.csv.bz2": by_pandas("to_csv", index=False),
    "pandas.tsv": by_pandas("to_csv", sep="\t", index=False, encoding="utf-16"),
    **{
        f"{o}.json": by_pandas("to_json", orient=o)
        for o in ("columns", "records", "split", "table", "index")
    },
    "pandas.jsonl": by_pandas("to_json", orient="records", lines=True),
    "pandas.xlsx": by_pandas("to_excel", index=False),
    "pandas.parquet": by_pandas("to_parquet"),
    "polars.csv": by_polars("write_csv"),
    "polars.tsv": by_polars("write_csv", separator="\t"),
    "polars.json": by_polars("write_json"),
    "polars.ndjson": by_polars("write_ndjson"),
    "polars.xlsx": by_polars("write_excel"),
    "polars.parquet": by_polars("write_parquet"),
    "sheets.xlsx": in_two_sheets,
}


@pytest.mark.parametrize("name", WRITERS)
def test_saved_by_a_library(tmp_path, name):
    for seed in SEEDS:
        WRITERS[name](tmp_path / f"{seed}-{name}", *awkward_table(seed))
        check(tmp_path / f"{seed}-{name}", *awkward_table(seed))


CSV = "csv:Text - txt - csv (StarCalc):{},34,76"  # the separator, the quote and UTF-8


@pytest.mark.parametrize("to", ["xlsx", "xls", "ods", CSV.format(44), CSV.format(9)])
def test_saved_by_libreoffice(tmp_path, libreoffice, to):
    save = WRITERS["pandas.xlsx" if to.startswith("csv") else "sheets.xlsx"]
    made = [tmp_path / f"{seed}.xlsx" for seed in SEEDS]
    for seed, path in zip(SEEDS, made, strict=True):
        save(path, *awkward_table(seed))
    for seed, path in zip(SEEDS, libreoffice(made, to), strict=True):
        check(path, *awkward_table(seed))
