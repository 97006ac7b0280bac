"""Keywords, a query for each row, groups and submissions, with the promises of every batch."""

import csv
import json
import random

import pyarrow.parquet as pq
import pytest

from saaransh import (
    InputError,
    OptionError,
    OutputError,
    keywords,
    split_sentences,
    summarize,
    summarize_documents,
)
from saaransh.files import units
from saaransh.files.batch import summarize_table
from saaransh.files.folder import Folder
from saaransh.files.output import write_table
from saaransh.files.tables import Table

NAMES = ["id", "Heading", "Article", "story", "question", "date"]
JOBS = [
    {"keywords": 3},
    {"query_column": "question", "details": True},
    {"group_by": "story", "keywords": 2, "details": True, "keep_columns": True},
    {"submission": True},
]
EARLY = "Rain may stop the final in Pune on Sunday, the umpires said."
LATE = "Rain has stopped the final in Pune, and the cup is shared."


@pytest.fixture(scope="module")
def rows(samples):
    rng = random.Random(0)
    pools = [[each.text for each in split_sentences(text)] for _, text in samples.values()]
    made = []
    for number in range(150):
        story = rng.randrange(90)
        sentences = rng.sample(pools[story % len(pools)], 4)
        question = " ".join(sentences[-1].split()[1:4]) if number % 9 else ""
        text = " ".join(sentences) if number % 40 else ""
        day = f"2026-03-{rng.randrange(1, 29):02}"
        made.append([f"{number:03}", sentences[0], text, f"s{story}", question, day])
    return made


@pytest.fixture
def table(tmp_path):
    def make(rows, names=NAMES, name="in.csv"):
        write_table(tmp_path / name, names, rows)
        return Table(tmp_path / name)

    return make


@pytest.fixture
def batch(tmp_path):
    def summarized(table, **settings):
        report = summarize_table(table, tmp_path / "out.jsonl", **settings)
        lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
        return list(map(json.loads, lines)), report

    return summarized


def read_csv(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def interrupt(table, output, **settings):
    def stop(rows, share):
        if rows >= 64:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        summarize_table(table, output, progress=stop, **settings)


def test_keywords_are_the_librarys_in_every_format(run, tmp_path, table, batch, rows):
    source = table(rows[:30])
    expected = [keywords(row[2], top=3) if row[2] else [] for row in rows[:30]]
    assert [row["keywords"] for row in batch(source, keywords=3)[0]] == expected
    summarize_table(source, tmp_path / "out.parquet", keywords=3)
    assert pq.read_table(tmp_path / "out.parquet")["keywords"].to_pylist() == expected
    run("batch", "in.csv", "-o", "out.csv", "--keywords", 3)
    assert [row["keywords"] for row in read_csv(tmp_path / "out.csv")] == list(
        map(", ".join, expected)
    )


def test_a_kept_column_gives_way_to_the_keywords(table, batch):
    source = table([["1", LATE, "sport"]], ["id", "text", "Keywords"])
    (row,), _ = batch(source, keywords=1, keep_columns=True)
    assert (row["input_Keywords"], row["keywords"]) == ("sport", keywords(LATE, top=1))


def test_each_row_has_its_own_query(table, batch, rows):
    written, report = batch(table(rows[1:30]), query_column="Question", words=20, details=True)
    for row, (_, title, text, _, question, _) in zip(written, rows[1:30], strict=True):
        summary = summarize(text, title=title, query=question or None, words=20)
        assert (row["summary"], row["query_matched"]) == (summary.text, summary.query_matched)
    assert [key for _, key, _ in report.unasked.first] == ["009", "018", "027"]
    assert "'question' as the query" in report.reading


def test_a_blank_query_falls_back_on_the_option(table, batch):
    text = "The mayor opened a bridge. Onions cost more this week. The school won a prize."
    source = table([[text, "school prize"], [text, " "]], ["text", "q"])
    written, _ = batch(source, query_column="q", query="onions", sentences=1)
    assert [row["summary"][:6] for row in written] == ["The sc", "Onions"]


def test_a_group_gets_the_librarys_summary_wherever_its_rows_are(table, batch, rows):
    written, report = batch(table(rows), group_by="story", words=30, details=True)
    assert [row["id"] for row in written] == list(dict.fromkeys(row[3] for row in rows))
    assert sorted(key for row in written for key in row["ids"]) == [row[0] for row in rows]
    assert (report.members, report.left_out.count) == (150, 4)
    texts = {row[0]: row[2] for row in rows}
    for group in written[:25]:
        own = [row for row in rows if row[3] == group["id"] and row[2]]
        documents = [{"text": row[2], "title": row[1], "date": row[5]} for row in own]
        assert group["summary"] == (summarize_documents(documents, words=30).text if own else "")
        if not group["truncated"]:
            places = zip(group["sources"], group["offsets"], strict=True)
            assert " ".join(texts[key][a:b] for key, (a, b) in places) == group["summary"]


@pytest.mark.parametrize(
    ("dates", "settings", "order"),
    [
        (["25/03/2026", "04/03/2026"], {}, "21"),
        (["5 March 2026", "6 March 2026"], {}, "12"),
        (["03/04/2026", "04/03/2026"], {"date_order": "dmy"}, "21"),
        (["03/04/2026", "04/03/2026"], {"date_order": "mdy"}, "12"),
    ],
)
def test_dates_put_a_group_in_order(table, batch, dates, settings, order):
    source = table(
        zip([LATE, "Onions cost more."], "aa", dates, strict=True), ["text", "g", "Published"]
    )
    (row,), _ = batch(source, group_by="g", sentences=2, details=True, **settings)
    assert "".join(row["sources"]) == order


def test_the_command_says_what_became_of_a_groups_rows(run, tmp_path, table):
    made = [
        ["1", EARLY, "final", "03/04/2026", "Pune"],
        ["2", LATE, "", "soon", "Goa"],
        ["1", LATE, " final ", "", "Pune"],
        ["4", "", "none", "", "Agra"],
        ["5", EARLY, "", "", "Goa"],
    ]
    table(made, ["id", "text", "story", "date", "desk"])
    said = run("batch", "in.csv", "-o", "out.csv", "--group-by", "story", "--keep-columns").stderr
    written = read_csv(tmp_path / "out.csv")
    assert [(row["id"], json.loads(row["ids"]), row["desk"], row["text"]) for row in written] == [
        ("final", ["1", "1"], "Pune", ""),
        ("", ["2"], "Goa", LATE),
        ("none", ["4"], "Agra", ""),
        ("", ["5"], "Goa", EARLY),
    ]
    for part in (
        "'story' as the group, 'date' as the date",
        "Wrote 4 groups, from 5 rows, to",
        "2 rows had no group and got a summary each: line 3, line 6.",
        "line 5: It has no article.",
        "line 2: '03/04/2026'. The day or the month may be first.",
        "line 3: 'soon'. It cannot be read.",
        "1 group had no article",
    ):
        assert part in said


def test_a_column_may_group_and_keep_its_role(table, batch):
    source = table([[LATE, "en"], ["पुल टूट गया।", "hi"], [EARLY, "en"]], ["text", "lang"])
    written, report = batch(source, group_by="lang")
    assert [(row["id"], row["ids"]) for row in written] == [("en", ["1", "3"]), ("hi", ["2"])]
    assert "'lang' as the language" in report.reading


def test_whole_number_groups_keep_their_type(tmp_path):
    import pyarrow as pa

    pq.write_table(
        pa.table({"text": [LATE, EARLY, LATE], "g": [7, None, 7]}), tmp_path / "in.parquet"
    )
    summarize_table(
        Table(tmp_path / "in.parquet"), tmp_path / "out.parquet", group_by="g", details=True
    )
    written = pq.read_table(tmp_path / "out.parquet").to_pydict()
    assert (written["id"], written["ids"]) == ([7, None], [["1", "3"], ["2"]])


def test_a_group_past_the_limit_fails_alone(table, batch, monkeypatch):
    monkeypatch.setattr(units, "MAX_TEXT_CHARS", 100)
    written, report = batch(
        table([[LATE, "a"], [LATE, "b"], [EARLY, "a"]], ["text", "g"]), group_by="g"
    )
    assert [row["summary"] for row in written] == ["", LATE]
    assert "the limit" in report.first_failed[0][2]


def test_a_submission_has_no_blank_no_guard_and_75_words_at_most(run, tmp_path, table, samples):
    long = " ".join(text for _, text in samples.values())
    made = [
        ["a", "", "-5 degrees were recorded in Leh."],
        ["b", "Bridge  opens\ntoday", ""],
        ["c", "word " * 90, "à¤¨à¤ˆ à¤¦à¤¿à¤²à¥à¤²à¥€ à¤®à¥‡à¤‚ à¤¬à¤¾à¤°à¤¿à¤¶"],
        ["d", "", long],
    ]
    table(made, ["Id", "Headline", "Article"])
    done = run("batch", "in.csv", "-o", "out.csv", "--submission", "--method", "paper")
    written = {row["id"]: row["summary"] for row in read_csv(tmp_path / "out.csv")}
    assert list(written.values())[:3] == [made[0][2], "Bridge opens today", " ".join(["word"] * 75)]
    assert written["d"] == summarize(long, method="paper", words=75).text
    assert "2 rows got the headline" in done.stderr


def test_a_submission_lets_the_default_choose_its_length(table, batch, samples):
    written, _ = batch(
        table([[k, text] for k, (_, text) in samples.items()], ["id", "text"]), submission=True
    )
    assert written == [
        {"id": k, "summary": summarize(text).text} for k, (_, text) in samples.items()
    ]


@pytest.mark.parametrize(
    ("names", "made", "cause"),
    [
        (["text"], [[LATE]], "no id column"),
        (["id", "text"], [["7", LATE], ["7", EARLY]], "'7' twice, on lines 2 and 3"),
        (["id", "text"], [["7", LATE], [" ", EARLY]], "line 3: the row has no id"),
        (["id", "text"], [["7", "..."], ["8", LATE], ["9", ""]], r"'7' \(line 2\), '9' \(line 4\)"),
    ],
)
def test_no_submission_is_written_that_breaks_the_rules(tmp_path, table, names, made, cause):
    with pytest.raises(InputError, match=cause):
        summarize_table(table(made, names), tmp_path / "out.csv", submission=True)
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"group_by": "topic"}, InputError, "no column named 'topic'; it has 'id'"),
        ({"query_column": ""}, InputError, "no column named ''"),
        ({"group_by": "story", "date_column": "day"}, InputError, "no column named 'day'"),
        ({"date_column": "date"}, OptionError, "Give group_by"),
        ({"group_by": "story", "method": "paper", "scope": "corpus"}, OptionError, "scope"),
        ({"keywords": 0}, OptionError, "keywords must be"),
        ({"submission": True, "words": 76}, OptionError, "75 words"),
        ({"submission": True, "sentences": 2}, OptionError, "75 words"),
        ({"submission": True, "keywords": 2}, OptionError, "Leave out keywords"),
        ({"submission": True, "details": True}, OptionError, "Leave out details"),
    ],
)
def test_bad_settings_are_refused_before_any_work(tmp_path, table, rows, settings, error, cause):
    with pytest.raises(error, match=cause):
        summarize_table(table(rows[:2]), tmp_path / "out.csv", **settings)
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_folder_has_keywords_but_no_columns(tmp_path, batch):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "a.txt").write_text(LATE)
    folder = Folder(tmp_path / "notes")
    assert batch(folder, keywords=2)[0][0]["keywords"] == keywords(LATE, top=2)
    with pytest.raises(OptionError, match="no column for a group"):
        batch(folder, group_by="story")


@pytest.mark.parametrize("settings", JOBS, ids=lambda each: next(iter(each)))
def test_a_stopped_run_resumes_to_the_same_bytes(tmp_path, table, rows, settings):
    source, whole, output = table(rows), tmp_path / "whole.parquet", tmp_path / "out.parquet"
    unbroken = summarize_table(source, whole, **settings)
    interrupt(source, output, **settings)
    with pytest.raises(OutputError, match="options changed"):
        summarize_table(source, output, resume=True)
    report = summarize_table(source, output, resume=True, **settings)
    assert output.read_bytes() == whole.read_bytes()
    assert vars(report) == vars(unbroken) | {"resumed": 64}


@pytest.mark.parametrize(
    ("settings", "column", "value"),
    [(JOBS[1], 4, "silt"), (JOBS[2], 5, "2020-01-01"), (JOBS[2], 0, "new"), (JOBS[3], 1, "Other")],
)
def test_only_what_was_edited_is_done_again(tmp_path, table, rows, settings, column, value):
    whole, output = tmp_path / "whole.csv", tmp_path / "out.csv"
    interrupt(table(rows), output, **settings)
    edited = [list(row) for row in rows]
    edited[40][column] = value
    assert summarize_table(table(edited), output, **settings).resumed == 63
    summarize_table(table(edited), whole, **settings)
    assert output.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("group_by", [None, "story"])
def test_jobs_change_nothing(table, batch, rows, group_by):
    source = table([[*row[:2], f"{row[2]}{' ' * 2000}", *row[3:]] for row in rows])
    settings = {"keywords": 3, "query_column": "question", "group_by": group_by, "details": True}
    assert batch(source, jobs=2, **settings) == batch(source, **settings)
