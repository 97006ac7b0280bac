"""The files that the manual's examples may use: the bundled samples, and tables made of them."""

import csv
from pathlib import Path

import saaransh

COLUMNS = ("id", "Heading", "Article", "Summary")
TABLES = {"articles.csv": COLUMNS, "train.csv": COLUMNS, "test.csv": COLUMNS[:3]}


def write_example_files(folder):
    (folder / "news.csv").write_bytes(
        (Path(__file__).parents[1] / "examples/news.csv").read_bytes()
    )
    rows = []
    for path in sorted((Path(saaransh.__file__).parent / "samples").glob("*.txt")):
        (folder / path.name).write_bytes(path.read_bytes())
        title, text = path.read_text(encoding="utf-8").split("\n\n", 1)
        opening = " ".join(sentence.text for sentence in saaransh.split_sentences(text)[:2])
        rows.append((path.stem, title, text, opening))
    for name, columns in TABLES.items():
        _write(folder / name, [row[: len(columns)] for row in (columns, *rows)])
    # `train` needs more rows than there are samples.
    paragraphs = [each for row in rows for each in row[2].split("\n\n")]
    labelled = [(each, saaransh.split_sentences(each)[0].text) for each in paragraphs]
    _write(folder / "labelled.csv", [COLUMNS[2:], *labelled])


def _write(path, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
