"""Fuzzes header finding, the table formats and the journal: `python tests/files/fuzz.py SECONDS`.

It is no part of the test suite. A failure prints its seed; keep what it finds as a test.
"""

import random
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from saaransh import SaaranshError
from saaransh.files.batch import summarize_table
from saaransh.files.output import write_table
from saaransh.files.tables import Table

NAMES = ["id", "text", "Article", "title", "Content", "Story", "Sr No", "खबर", "summary", "lang"]
MARKS = [*',,;|\t"\n\n\r \0\ufeff', "\r\n", "\r\r\n", '""', "sep=;", "1", "Owls hunt at night."]
JSON = [
    *"{}[],:\n",
    "null",
    "1",
    "NaN",
    '"A b."',
    '"data"',
    '"columns"',
    *(f'"{n}"' for n in NAMES),
]


def any_header(rng, folder):
    """Whatever is at the top of a file, it is read or refused."""
    path = folder / rng.choice(["t.csv", "t.tsv", "t"])
    path.write_bytes("".join(rng.choices(NAMES + MARKS * 2, k=rng.randrange(30))).encode())
    with suppress(SaaranshError):
        list(Table(path, needs=rng.choice([["text"], ["summary"], ["text", "summary"]])))


def header_under_a_title(rng, folder):
    """Rows of plain words above the header change nothing."""
    separator, words = rng.choice(",;\t|"), ["Desk log", "June", "2024", "Content", "News", ""]
    above = [
        rng.choice(",; ").join(rng.choices(words, k=rng.randrange(4)))
        for _ in range(rng.randrange(4))
    ]
    header = [rng.choice(["id", "Sr No"]), rng.choice(["text", "Story", "खबर"])]
    rows = [(str(n), f"Owl {n} hunts at night.") for n in range(3)]
    (folder / "t.csv").write_text(
        "\n".join([*above, *map(separator.join, [header, *rows])]), "utf-8"
    )
    assert [(row.id, row.text) for row in Table(folder / "t.csv")] == rows


def any_json(rng, folder):
    def value(depth):
        kind = rng.randrange(3) if depth else 0
        items = [value(depth - 1) for _ in range(rng.randrange(4))] if kind else []
        keys = rng.choices(JSON[-12:], k=len(items))
        pairs = map(":".join, zip(keys, items, strict=True))
        return [rng.choice(JSON[6:]), f"[{','.join(items)}]", f"{{{','.join(pairs)}}}"][kind]

    (folder / "t.json").write_text("\n".join(value(3) for _ in range(rng.randint(1, 2))), "utf-8")
    with suppress(SaaranshError):
        list(Table(folder / "t.json"))


def damaged_journal(rng, folder):
    """Whichever lines or bytes are lost, a rerun gives each row its own summary."""
    rows = [(str(n), f"Owl {n} hunts.") for n in range(70)]
    write_table(folder / "in.csv", ["id", "text"], rows)
    table, output, journal = Table(folder / "in.csv"), folder / "o.csv", folder / "o.csv.partial"

    def stop(done, share):
        raise KeyboardInterrupt

    for _ in range(rng.randint(1, 2)):
        with suppress(KeyboardInterrupt):
            summarize_table(table, output, method="lead", progress=stop)
    if journal.exists():
        data = journal.read_bytes()
        at, lines = rng.randrange(len(data)), data.splitlines(keepends=True)
        zeroed = data[:at] + bytes(9) + data[at + 9 :]
        junk = rng.choice([b"7\n", b"[[]]\n", b"{}\n", b'[[1,null,null,["a","b","c"]]]\n'])
        shuffled = b"".join(rng.choices([*lines, junk], k=len(lines) + 1))
        journal.write_bytes(rng.choice([data[:at], zeroed, shuffled]))
    summarize_table(table, output, method="lead")
    assert [(row.id, row.summary) for row in Table(output, needs=["summary"])] == rows


def main(seconds):
    end, seed, failures = time.monotonic() + seconds, 0, 0
    while time.monotonic() < end and failures < 5:
        seed += 1
        for check in [any_header, header_under_a_title, any_json] + [damaged_journal] * (
            seed % 10 == 0
        ):
            with tempfile.TemporaryDirectory() as folder:
                try:
                    check(random.Random(seed), Path(folder))
                except Exception:
                    failures += 1
                    print(f"{check.__name__}, seed {seed}: {traceback.format_exc(-1)}")
    print(f"{seed:,} seeds, {failures} failures")
    return failures


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
