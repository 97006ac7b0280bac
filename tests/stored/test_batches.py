"""A batch that 0.1.0 was killed in: `batch articles.csv.gz -o summaries.csv --words 12`."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from saaransh import summarize_many
from saaransh.files.batch import summarize_table
from saaransh.files.folder import Folder
from saaransh.files.tables import Table
from saaransh.files.tables.source import checksum

STORED = Path(__file__).parent
COMMAND = ("batch", "articles.csv.gz", "-o", "summaries.csv", "--jobs", 1, "--resume", "--words")


@pytest.fixture
def saved(tmp_path):
    """The id and summary of each finished row."""
    for name in ("articles.csv.gz", "summaries.csv.partial"):
        shutil.copy(STORED / name, tmp_path)
    _, *lines = (tmp_path / "summaries.csv.partial").read_bytes().splitlines(keepends=True)
    return [entry[3] for line in lines if line.endswith(b"\n") for entry in json.loads(line)]


def test_its_finished_rows_are_kept_and_the_rest_are_finished(run, tmp_path, saved):
    done = run(*COMMAND, 12)
    rows = list(Table(tmp_path / "articles.csv.gz"))
    rest = rows[len(saved) :]
    summaries = summarize_many([row.text for row in rest], words=12)
    with open(tmp_path / "summaries.csv", encoding="utf-8", newline="") as file:
        _, *written = csv.reader(file)
    assert saved and rest
    assert written == saved + [[row.id, s.text] for row, s in zip(rest, summaries, strict=True)]
    assert f"({len(saved)} from the earlier run)" in done.stderr
    assert "two versions of Saaransh, 0.1.0 and" in done.stderr
    assert "1 row had no article and got an empty summary: line 5." in done.stderr
    assert not (tmp_path / "summaries.csv.partial").exists()


def test_other_options_are_still_refused(run, tmp_path, saved):
    assert "the options changed" in run(*COMMAND, 13).stderr
    journal = "summaries.csv.partial"
    assert (tmp_path / journal).read_bytes() == (STORED / journal).read_bytes()


def saved_by_0_1_0(source, columns, entries, details=False):
    """A journal in the form of the stored one, for `--method lead`."""
    options = [[["method", "lead"]], details, False, True]
    found = [source, None] if columns is None else [checksum(source), None, columns]
    header = {"input": found, "options": options, "version of Saaransh": "0.1.0"}
    return f"{json.dumps(header)}\n{json.dumps(entries)}\n"


A, B, C = "Owls hunt. They fly.", "Bees hum. They sting.", "Cats nap. They purr."


# Each saved summary is a second sentence, which `lead` would not give alone.
@pytest.mark.parametrize(
    ("name", "content", "columns", "saved", "expected"),
    [
        (  # a blank row now has a number
            "t.csv",
            f"text\n{A}\n\n{B}\n{C}\n",
            {"text": "text"},
            [(2, "1", "They fly."), (4, "2", "They sting.")],
            [("1", "They fly."), ("2", ""), ("3", "They sting."), ("4", C)],
        ),
        (  # the id column is now known
            "t.csv",
            f"Sr No,text\n9,{A}\n8,{B}\n",
            {"text": "text"},
            [(2, "1", "They fly.")],
            [("9", "They fly."), ("8", B)],
        ),
        (  # a quote swallowed a row
            "t.tsv",
            f'id\ttext\n1\t"{A}\n2\t{B}"\n3\t{C}\n',
            {"text": "text", "id": "id"},
            [(2, "1", "They sting."), (4, "3", "They purr.")],
            [("1", f'"{A}'), ("2", f'{B}"'), ("3", "They purr.")],
        ),
        (  # a category was taken for the article
            "t.csv",
            f"Content,Story\nOwls,{A} {B}\n",
            {"text": "Content"},
            [(2, "1", "Owls")],
            [("1", f"{A} {B}")],
        ),
        (  # columns were taken for one row
            "t.json",
            json.dumps({"id": [1, 2], "text": [A, B]}),
            {"text": "text", "id": "id"},
            [(1, "[1, 2]", "They sting.")],
            [("1", A), ("2", "They sting.")],
        ),
    ],
)
def test_rows_that_are_now_read_otherwise_are_never_joined_wrongly(
    tmp_path, name, content, columns, saved, expected
):
    (tmp_path / name).write_text(content)
    entries = [[line, None, None, result] for line, *result in saved]
    (tmp_path / "o.csv.partial").write_text(saved_by_0_1_0(tmp_path / name, columns, entries))
    summarize_table(Table(tmp_path / name), tmp_path / "o.csv", resume=True, method="lead")
    assert [(r.id, r.summary) for r in Table(tmp_path / "o.csv", needs=["summary"])] == expected


def test_a_folder_resumes_though_more_of_it_is_now_read(tmp_path):
    for name, text in [("out/a.txt", A), ("in/b.txt", B), ("in/c.txt", C)]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "in" / "a").symlink_to(tmp_path / "out")
    files = [[name, checksum(tmp_path / "in" / name)] for name in ("b.txt", "c.txt")]
    entries = [[0, None, None, ["b.txt", "They sting.", "en", [[10, 21]], False, None]]]
    (tmp_path / "o.csv.partial").write_text(saved_by_0_1_0(files, None, entries, details=True))
    folder, output = Folder(tmp_path / "in"), tmp_path / "o.csv"
    report = summarize_table(folder, output, resume=True, details=True, method="lead")
    written = [(row.id, row.summary) for row in Table(output, needs=["summary"])]
    assert written == [("a/a.txt", A), ("b.txt", "They sting."), ("c.txt", C)]
    assert (report.resumed, report.earlier_version) == (1, "0.1.0")


def test_it_survives_being_stopped_again(tmp_path, saved):
    def stop(rows, share):
        if rows > 300:
            raise KeyboardInterrupt

    table, output = Table(tmp_path / "articles.csv.gz"), tmp_path / "summaries.csv"
    with pytest.raises(KeyboardInterrupt):
        summarize_table(table, output, resume=True, words=12, progress=stop)
    report = summarize_table(table, output, resume=True, words=12)
    written = [[row.id, row.summary] for row in Table(output, needs=["summary"])]
    assert (written[: len(saved)], len(written)) == (saved, 400)
    assert (report.resumed, report.earlier_version) == (320, "0.1.0")
