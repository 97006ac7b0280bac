import contextlib
import gzip
import json
import random

import openpyxl
import pytest

from saaransh import InputError, OutputError, TooLargeError
from saaransh.files.output import write_table
from saaransh.files.tables import Table, records
from saaransh.files.tables.formats import delimited, objects
from saaransh.files.tables.formats.workbook import pages

SUFFIXES = ["csv", "tsv", "csv.gz", "json", "jsonl", "JSONL.GZ", "xlsx", "parquet"]
A, B = "नदी बढ़ी; खेत डूबे, लोग हटे।", 'She said "go".\nThey went.'
QUOTED_B = '"' + B.replace('"', '""') + '"'
CLEAN = f'id,Heading,Article\n007,बाढ़,"{A}"\n8,,{QUOTED_B}\n'
ROWS = [("007", "बाढ़", A), ("8", "", B)]


@pytest.fixture
def table(tmp_path):
    def save(content, name="t.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Table(tmp_path / name, **options)

    return save


def triples(table):
    return [(row.id, row.title, row.text) for row in table]


def joined(separator):
    rows = [("ID", '"headline"', "TEXT "), ("007", "बाढ़", f'"{A}"'), ("8", '""', QUOTED_B)]
    return "\r\n".join(map(separator.join, rows))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        joined("\t").encode("utf-16"),
        gzip.compress(CLEAN.encode()),
        joined(";"),
        joined("|"),
        joined(", "),
        "sep=;\n" + joined(";"),
        "News, March; final,,\n\nExported,2024\n" + CLEAN,
        "Article\n" + CLEAN,
        CLEAN.replace("\n8", "\n\n,,\n   \n8") + ",,\n\n",
        f',id,Heading,Article,\n0,007,बाढ़,"{A}",\n1,8,,{QUOTED_B},\n',
    ],
)
def test_a_csv_as_people_save_it_gives_the_clean_rows(table, content):
    opened = table(content)
    assert triples(opened) == triples(opened) == ROWS


OBJECTS = [{"id": "007", "title": "बाढ़", "text": A}, {"Text": B, "id": 8.0, "title": float("nan")}]


@pytest.mark.parametrize("name", ["t.json", "t.jsonl", "upload"])
@pytest.mark.parametrize(
    "content",
    [
        "\n\n".join(map(json.dumps, OBJECTS)),
        json.dumps(OBJECTS, indent=2).encode("utf-16"),
        json.dumps({"version": 1, "data": OBJECTS}),
        json.dumps({"id": {"0": "007", "1": 8}, "title": {"0": "बाढ़"}, "text": {"0": A, "1": B}}),
    ],
)
def test_json_of_each_shape_gives_the_clean_rows(table, name, content):
    assert triples(table(content, name)) == ROWS


def test_json_is_read_right_wherever_a_piece_ends(table, monkeypatch):
    rows = [{"id": -1.5e3, "x": [True, None, False], "text": '🙂\\ "न"' * n} for n in range(9)]
    for size in range(1, 60):
        monkeypatch.setattr(objects, "_PIECE_CHARS", size)
        found = [(row.line, row.text) for row in table("\n".join(map(json.dumps, rows)), "t.jsonl")]
        assert found == [(line, row["text"]) for line, row in enumerate(rows, 1)]


def test_a_workbook_is_searched_for_its_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Text", "from the archive"])
    page = book.create_sheet()
    for row in (["March"], [], [None, "id", "Heading", "Article"], [None, 7, "बाढ़", A], []):
        page.append(row)
    page.append([None, 8.0, "#N/A", B])
    page["B4"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert triples(Table(tmp_path / "t.xlsx")) == ROWS
    assert [row.line for row in Table(tmp_path / "t.xlsx")] == [4, 6]


def workbook_of(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        page.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            page.append(row)
    book.save(path / "t.xlsx")
    return path / "t.xlsx"


def test_every_visible_sheet_of_articles_is_read(tmp_path):
    path = workbook_of(
        tmp_path,
        cover=[["Desk log"], ["June"]],
        hindi=[["Heading", "Article"], ["बाढ़", A]],
        lookup=[["id", "lang"], [1, "hi"]],
        hidden=[["Heading", "Article"], ["old", "draft"]],
        english=[["June"], ["text", "desk", "title"], [B, "city"]],
    )
    assert triples(Table(path)) == [("1", "बाढ़", A), ("2", "", B)]


def test_a_workbook_is_refused_by_its_sheets_or_its_real_header(tmp_path):
    path = workbook_of(tmp_path, hi=[["text", "summary"], [A, A]], en=[["text"], [B]])
    with pytest.raises(InputError, match="'hi' has summary, text; 'en' has text"):
        Table(path, needs=("text", "summary"))
    path = workbook_of(tmp_path, log=[["Desk log June"], [], ["No", "Matter"], [1, A]])
    with pytest.raises(InputError, match="it has 'No', 'Matter'"):
        Table(path)


@pytest.mark.parametrize("name", ["Article Text", "body", "CONTENT", "full_text"])
def test_other_names_stand_in_only_for_missing_usual_ones(table, name):
    opened = table(f"Story ID,{name},Language\n7,a,Hindi\n8,b,Hinglish\n")
    assert [(row.id, row.text, row.lang) for row in opened] == [("7", "a", "Hindi"), ("8", "b", "")]
    for content in (f"{name}\nb\n", f"{name},text\na,b\n", f"{name}\ntext\nb\n"):
        assert triples(table(content)) == [("1", "", "b")]
    for value in ({name: "b"}, {name: [{"text": "b"}]}, {name: {"0": "b"}}):
        assert triples(table(json.dumps(value), "t.json")) == [("1", "", "b")]


def test_columns_by_option_numbered_rows_and_lists_of_summaries(table):
    opened = table("शीर्षक;लेख\nबाढ़;नदी\n", columns={"text": "लेख", "title": "शीर्षक"})
    assert triples(opened) == [("1", "बाढ़", "नदी")]
    assert triples(table('text\none\n\n""\nthree\n')) == [
        ("1", "", "one"),
        ("2", "", ""),
        ("3", "", ""),
        ("4", "", "three"),
    ]
    (row,) = table('{"summaries": ["a", "", "b"]}', "t.jsonl", needs=["summary"])
    assert (row.summary, row.summaries) == ("a", ("a", "b"))


def test_words_in_the_data_are_not_taken_for_the_header(table):
    assert len(triples(table('url,text\na,"one\nid,title,text\n"\nb,"x, id, text, y"\n'))) == 2
    for content in (
        "key,type,matter\n1,article,One.\n2,text,Two.\n",
        'id,matter\n1,"a, text, id, b"\n',
    ):
        with pytest.raises(InputError, match=r"no column named Article or text.*'matter'"):
            table(content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "id,Article,text\n", "more than one text column"),
        ("t.csv", 'id,text\n1,"a\nb"\n2,c, d\n', "line 4: the row has 3 cells"),
        ("t.csv", 'id,text\n1,a\n2,"open\n3,c\n', "line 3: the row's quotes"),
        ("t.csv", "id,text\n1,बच्चे\n".encode() + b"2,\xff\n", "line 3, is not readable"),
        ("t.csv", "id,text\n1,???? ?? ???? ????\n", "letters were lost"),
        ("t.csv.gz", gzip.compress(CLEAN.encode())[:-9], "cut short"),
        ("t.jsonl", '{"text": "a"}\n\n{"text": "b"\n{"text": "c"}', "line 3"),
        ("t.jsonl", '{"text": "a"}\n"b"', "line 2"),
        ("t.json", '[{"text": "a"},', "cut short"),
        ("t.json", '{"text":' * 100_000, "nesting"),
        ("t.xlsx", CLEAN, "not a readable XLSX"),
        ("t.parquet", CLEAN, "not a readable Parquet"),
        ("t.pdf", "%PDF-", "not a table"),
        ("t.xls", "x", "not a readable XLSX, XLS"),
        ("t.XLSB", "x", "save it as XLSX"),
        ("t.csv", "Desk log,,\n\nNo,Slug,Matter\n1,a,b\n", "it has 'No', 'Slug', 'Matter'"),
        ("t.csv", "Desk log,June\nid,Matter\n1,b\n", "it has 'id', 'Matter'"),
        ("t.csv", "Matter\nIt rained, so we left.\n", "it has 'Matter'"),
        ("t.csv", "body,content\na,b\n", "more than one text column"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_table_is_refused_with_its_cause(table, name, content, message):
    with pytest.raises(InputError, match=message):
        list(table(content, name))


def test_limits(table, tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_ROW_CHARS", 100)
    monkeypatch.setattr(objects, "MAX_ROW_CHARS", 100)
    monkeypatch.setattr(records, "MAX_EMPTY_ROWS", 100)
    monkeypatch.setattr(pages, "MAX_WORKBOOK_BYTES", 100)
    write_table(tmp_path / "big.xlsx", ["text"], [])
    for name, content in [
        ("t.csv", "text\n" + "a" * 200),
        ("t.csv", "text\n" + "\n" * 200),
        ("t.json", json.dumps({"text": "a" * 200})),
        ("t.json", " " * 200),
        ("t.xlsx", (tmp_path / "big.xlsx").read_bytes()),
    ]:
        with pytest.raises(TooLargeError):
            list(table(content, name))


def arbitrary_text(rng):
    awkward = [
        *",;\t|\"'\r\n=+-@ \0\\{[\x85\u2028\ufeff",
        "\r\n",
        "id",
        "text",
        "<r>",
        "</r>",
        "नदी",
    ]
    points = (
        rng.choice([rng.randrange(0x100, 0xD800), rng.randrange(0x10000, 0x20000)])
        for _ in range(9)
    )
    pieces = rng.choices([*awkward, *map(chr, points)], k=rng.randrange(12))
    return "".join(pieces)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_arbitrary_unicode_survives_writing_and_reading(tmp_path, suffix):
    rng = random.Random(suffix)
    # Enough plain text that the few control characters do not make the file binary.
    rows = [("0", "", "plain " * 1500)]
    rows += [
        (arbitrary_text(rng) + "0", arbitrary_text(rng), arbitrary_text(rng)) for _ in range(400)
    ]
    rows += [("long", "." * 30_000, "क" * 30_000), ("markup", "<r>a</r>", "'=1")]
    write_table(tmp_path / f"t.{suffix}", ["id", "title", "text"], rows)
    assert triples(Table(tmp_path / f"t.{suffix}")) == rows


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(tmp_path, table, suffix):
    rng = random.Random(suffix)
    write_table(tmp_path / f"good.{suffix}", ["id", "title", "text"], ROWS)
    good, refused = (tmp_path / f"good.{suffix}").read_bytes(), 60
    for _ in range(60):
        at = rng.randrange(len(good))
        damaged = good[:at] + rng.randbytes(2) + rng.choice([b"", good[at:], good[at + 2 :]])
        with contextlib.suppress(InputError):
            assert all(isinstance(row.text, str) for row in table(damaged, f"t.{suffix}"))
            refused -= 1
    assert refused


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("unit", ["शब्द ", ".", "क", '"'])
def test_megabytes_in_one_cell_are_read_whole(tmp_path, suffix, unit):
    text = unit * (1_000_000 // len(unit))
    write_table(tmp_path / f"t.{suffix}", ["text"], [[text]])
    assert [row.text for row in Table(tmp_path / f"t.{suffix}")] == [text]


def test_formulas_stay_text(tmp_path):
    rows = [["-5", "=1+1"], ["=A1", "-5"], ["c", "+91 is a code"], ["d", "@home"]]
    write_table(tmp_path / "t.csv", ["id", "summary"], rows)
    assert (
        tmp_path / "t.csv"
    ).read_bytes() == b"id,summary\n-5,'=1+1\n'=A1,'-5\nc,'+91 is a code\nd,'@home\n"
    write_table(tmp_path / "t.xlsx", ["id", "summary"], rows)
    cells = list(openpyxl.load_workbook(tmp_path / "t.xlsx").active)[1:]
    assert [[cell.value for cell in row] for row in cells] == rows
    assert {cell.data_type for row in cells for cell in row} == {"s"}


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    (tmp_path / "t.xlsx").write_text("old")
    with pytest.raises(OutputError, match="does not fit in XLSX"):
        write_table(tmp_path / "t.xlsx", ["text"], [["a" * 40_000]])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("t.xlsx", "old")]
