"""Tables that are easy to misread in silence: each is read right, or refused with its cause."""

import bz2
import json
import lzma
import zipfile
from compression import zstd
from datetime import date, datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from saaransh import InputError, OutputError, TooLargeError
from saaransh.files.batch import summarize_table
from saaransh.files.output import write_table
from saaransh.files.tables import Table
from saaransh.files.tables.names import _LOOSE_NAMES, stand_in

A, B, C = "Owls hunt mice at night.", "Bees make wax in spring.", "Cats nap in the sun."
ABC = [("1", A), ("2", B), ("3", C)]


@pytest.fixture
def read(tmp_path):
    def save(content, name="t.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return pairs(tmp_path / name, **options)

    return save


@pytest.fixture
def book(tmp_path):
    def save(**sheets):
        workbook = openpyxl.Workbook()
        for name, rows in sheets.items():
            page = workbook.create_sheet(name)
            for row in rows:
                page.append(row)
        workbook.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return save


def pairs(path, **options):
    return [(row.id, row.text) for row in Table(path, **options)]


def test_a_second_sheet_is_read_or_refused_by_name(book):
    first = [["id", "text"], [1, A], [2, B]]
    assert pairs(book(one=first, two=[["id", "Story"], [3, C]])) == ABC
    for rows in (
        [[3, C]],
        [["id", "Matter"], [3, C]],
        [["No", "Desk", "Matter"], *[[3, "x", C * 20]] * 2],
    ):
        with pytest.raises(InputError, match="sheet 'two'"):
            pairs(book(one=first, two=rows))
    with pytest.raises(InputError, match="sheet 'two'"):
        pairs(book(one=[["text"], [A]], two=[[B]]))
    table = Table(book(one=first, notes=[["Exported from the desk's archive in June."]]))
    assert table.describe().endswith("Sheets not read: 'notes'.")


@pytest.mark.parametrize("orient", ["list", "dict", "split", "index", "records"])
def test_json_in_each_of_pandas_shapes(read, orient):
    frame = pd.DataFrame({"id": [1, 2, 3], "text": [A, B, C]})
    assert read(json.dumps(frame.to_dict(orient)), "t.json") == ABC


def test_a_list_in_a_json_row_is_its_paragraphs(read):
    assert read(json.dumps({"text": [A, B, C]}), "t.json") == ABC
    for name, value in [
        ("t.json", {"id": 1, "text": [A, B]}),
        ("t.json", [{"text": [A, B]}]),
        ("t.jsonl", {"text": [A, B]}),
    ]:
        assert read(json.dumps(value), name) == [("1", f"{A}\n\n{B}")]
    with pytest.raises(InputError, match="columns differ in length"):
        read(json.dumps({"id": [1], "text": [A, B]}), "t.json")


def test_every_page_of_wrapped_json_is_read(read):
    assert read("\n".join(json.dumps({"data": [{"text": t}]}) for t in (A, B, C)), "t.jsonl") == ABC


@pytest.mark.parametrize("separator", "\t|")
@pytest.mark.parametrize(
    "texts",
    [[f'"{A}', B, f'{C}"'], ['"We won," he said.', B], [A, f'"{B}'], ['"No," I said.', '"Go"']],
)
def test_quotes_are_text_in_a_tsv_of_a_row_a_line(read, texts, separator):
    rows = [(str(number), text) for number, text in enumerate(texts, 1)]
    assert read("\n".join(map(separator.join, [("id", "text"), *rows])), "t.tsv") == rows


@pytest.mark.parametrize(
    "header", ['id,text,"tags; topics"', "id,text,tags|topics", '"a\tb",text,c']
)
def test_a_name_may_hold_another_separator(read, header):
    assert read(f"{header}\n1,{A},x\n") == [("1", A)]


def test_a_blank_row_keeps_its_place_only_without_ids(read, book):
    expected = [("1", A), ("2", ""), ("3", C)]
    assert read(f"text\n{A}\n\n{C}\n\n\n") == read(f"n,text\n,{A}\n,\n,{C}\n,\n") == expected
    assert pairs(book(one=[["text"], [A], [], [C], [" "]])) == expected
    assert read(f"id,text\n1,{A}\n\n3,{C}\n") == expected[::2]


def test_a_return_inside_the_first_line_is_no_crash(read):
    assert read(f"June\rtext\r\r\n{A}")[-1][1] == A


def test_doubled_line_ends_and_repeated_headers_are_no_rows(read):
    assert read(f"text\r\r\n{A}\r\r\n{B}\r\r\n{C}\r\r\n") == ABC
    assert read(f"id,text\n1,{A}\nid,text\n2,{B}\n3,{C}\n") == ABC


@pytest.mark.parametrize(
    ("content", "is_sound"),
    [
        (f"id,title,text,desk\n1,Owls,{A}", True),
        (f"id,text,\n1,{A}", True),
        (f"id,title,text,desk\n1,{A},City desk", False),
        (f"id,title,text\n1,{A}", False),
        ("id,text,desk\n1,Sports", False),
        (f"id,text,title,desk\n1,{A},City", False),
        (f"text,desk,id,notes\n{A},1,late", False),
    ],
)
def test_a_short_row_is_used_only_if_nothing_can_have_shifted(tmp_path, content, is_sound):
    (tmp_path / "t.csv").write_text(content)
    (row,) = Table(tmp_path / "t.csv")
    assert row.text == A if is_sound else (row.text == "" and "may have shifted" in row.error)


def test_a_short_row_stops_a_score(read):
    with pytest.raises(InputError, match="line 2: The row has 3 of the header's 4 cells"):
        read(f"id,text,summary,url\n1,{A},a.example\n", needs=("text", "summary"))


def test_every_listed_name_is_known_for_its_role():
    for role, names in _LOOSE_NAMES.items():
        assert {stand_in(name)[0] for name in names.split()} == {role}


@pytest.mark.parametrize(
    "header",
    [
        "Story No.,Headline,Story",
        "क्र. सं.,शीर्षक,ख़बर",
        "ক্রমিক নং,শিরোনাম,খবর",
        "வரிசை எண்,தலைப்பு,செய்தி",
        "نمبر شمار,عنوان,خبر",
    ],
)
def test_plain_names_in_our_languages(tmp_path, header):
    (tmp_path / "t.csv").write_text(f"{header}\n30,Owls,{A}\n")
    assert [(r.id, r.title, r.text) for r in Table(tmp_path / "t.csv")] == [("30", "Owls", A)]


def test_a_stand_in_must_hold_what_its_name_says(read):
    def table(header, *cells):
        return header + "".join(f"\n{','.join(cells)},{text}" for text in (A, B, C))

    assert read(table("Headline,Content,Story", "Wild life", "News")) == ABC
    assert read(table("Sr No,text", "1")) == ABC
    for content in (table("Content,Matter", "News"), "Content\nNews\nSport\nNews\n"):
        with pytest.raises(InputError, match="'Content' does not hold articles"):
            read(content)


@pytest.mark.parametrize("ids", [[101, 102, 103], [30, 20, 10], [5, 9, 6]])
def test_a_pandas_index_gives_the_ids(tmp_path, ids):
    index = pd.RangeIndex(ids[0], 2 * ids[2] - ids[1], ids[1] - ids[0], name="id")
    index = index if list(index) == ids else pd.Index(ids, name="id")
    pd.DataFrame({"text": [A, B, C]}, index).to_parquet(tmp_path / "t.parquet")
    assert [row.typed_id for row in Table(tmp_path / "t.parquet")] == ids


def test_a_formula_with_no_stored_value_is_refused_if_it_is_used(tmp_path, book):
    assert pairs(book(one=[["id", "text", "size"], [1, A, "=LEN(B2)"]])) == [("1", A)]
    with pytest.raises(InputError, match="'one', row 3: a formula has no stored value"):
        pairs(book(one=[["id", "text"], [1, A], ["=A2+1", B]]))
    for stored in (0, A):
        with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
            page = workbook.add_worksheet()
            page.write("A1", "text")
            page.write_formula("A2", "=B1", None, stored)
        if stored:
            assert pairs(tmp_path / "t.xlsx") == [("1", A)]
        else:
            with pytest.raises(InputError, match="no stored value"):
                pairs(tmp_path / "t.xlsx")


@pytest.mark.parametrize("suffix", ["xlsx", "xlsm", "xls", "ods"])
def test_a_workbook_is_read_as_it_is_shown(tmp_path, libreoffice, suffix):
    with xlsxwriter.Workbook(tmp_path / "made.xlsx") as workbook:
        page = workbook.add_worksheet()
        page.write_row("B2", ["id", "text"])
        page.merge_range("B3:B4", "both")
        page.write_column("C3", [A, B, C])
        page.write("B5", 7, workbook.add_format({"num_format": "000"}))
    (path,) = libreoffice([tmp_path / "made.xlsx"], suffix)
    assert pairs(path) == [("both", A), ("both", B), ("7" if suffix == "xls" else "007", C)]


def test_strict_xlsx(tmp_path, book):
    strict = {
        b"schemas.openxmlformats.org/spreadsheetml/2006/main": b"purl.oclc.org/ooxml/spreadsheetml/main",
        b"schemas.openxmlformats.org/officeDocument/2006/relationships": b"purl.oclc.org/ooxml/officeDocument/relationships",
    }
    with (
        zipfile.ZipFile(book(one=[["id", "text"], *ABC])) as usual,
        zipfile.ZipFile(tmp_path / "strict.xlsx", "w") as archive,
    ):
        for name in usual.namelist():
            data = usual.read(name)
            for old, new in strict.items():
                data = data.replace(old, new)
            archive.writestr(name, data)
    assert pairs(tmp_path / "strict.xlsx") == ABC


def test_a_stray_cell_far_away_is_refused_before_it_fills_the_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as workbook:
        page = workbook.add_worksheet()
        page.write_column("A1", ["text", A])
        page.write(1_000_000, 90, "x")
    with pytest.raises(TooLargeError, match="row 1,000,001 and column 91"):
        Table(tmp_path / "t.xlsx")


@pytest.mark.parametrize(("suffix", "module"), [("bz2", bz2), ("xz", lzma), ("zst", zstd)])
def test_other_compressions(tmp_path, read, suffix, module):
    plain = f"id,text\n1,{A}\n".encode()
    assert read(module.compress(plain), f"t.csv.{suffix}") == [("1", A)]
    with pytest.raises(InputError, match="cut short"):
        read(module.compress(plain)[:-9], f"t.csv.{suffix}")
    write_table(tmp_path / f"o.csv.{suffix}", ["id", "text"], [[1, A]])
    assert module.decompress((tmp_path / f"o.csv.{suffix}").read_bytes()) == plain


def test_utf8_with_a_stray_byte_is_not_garbled(read):
    with pytest.raises(InputError, match="--encoding"):
        read("text\nThe café opened.\nIt".encode() + b"\x92s new.\n")


def test_excel_counts_an_emoji_as_two_characters(tmp_path):
    with pytest.raises(OutputError, match="does not fit"):
        write_table(tmp_path / "t.xlsx", ["text"], [["a" * 32_760 + "🙂" * 5]])


def test_kept_dates_stay_dates(tmp_path, book):
    day, moment = date(2024, 3, 5), datetime(2024, 3, 5, 14, 30)
    table = Table(book(one=[["text", "day", "at"], [A, day, moment], [B, None, day]]))
    for name in ("o.xlsx", "o.parquet"):
        summarize_table(table, tmp_path / name, keep_columns=True)
        assert list(next(iter(Table(tmp_path / name))).cells[2:4]) == [day, moment]


def test_json_output_is_valid(tmp_path):
    (tmp_path / "t.jsonl").write_text('{"text": "Go.", "a": -Infinity, "b": {"c": [NaN]}}')
    summarize_table(Table(tmp_path / "t.jsonl"), tmp_path / "o.json", keep_columns=True)
    (row,) = json.loads((tmp_path / "o.json").read_text(), parse_constant=pytest.fail)
    assert (row["a"], row["b"]) == ("-Infinity", {"c": [None]})


TAGS = pa.array(["x", None]).dictionary_encode()
COLUMNS = {
    "dictionary": TAGS,
    "ordered": pa.array(pd.Categorical(["b", "a"], ordered=True)),
    "nested": pa.ListArray.from_arrays([0, 2, 2], TAGS),
    "struct": pa.StructArray.from_arrays([TAGS], ["tag"]),
    "tensor": pa.fixed_shape_tensor(pa.float32(), [2]).wrap_array(
        pa.array([[1, 2], [3, 4]], pa.list_(pa.float32(), 2))
    ),
    "empty": pa.array([[], []]),
    "nothing": pa.nulls(2),
    "map": pa.array([[("a", 1)], []], pa.map_(pa.string(), pa.int8())),
    "uuid": pa.array([b"a" * 16, None], pa.uuid()),
    "half": pa.array([1.5, float("inf")], pa.float16()),
    "duration": pa.array([1000, None], pa.duration("ns")),
    "zoned": pa.array([0, None], pa.timestamp("ns", "Asia/Kolkata")),
    "nanoseconds": pa.array([1_700_000_000_123_456_789, None], pa.timestamp("ns", "UTC")),
    "day": pa.array([date(2024, 3, 5), None]),
    "decimal": pa.array([1, None], pa.decimal128(5, 2)),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_column_of_any_type_can_be_kept(tmp_path, kind):
    pq.write_table(pa.table({"text": [A, B], "kept": COLUMNS[kind]}), tmp_path / "t.parquet")
    for suffix in ("parquet", "csv", "json", "xlsx"):
        summarize_table(Table(tmp_path / "t.parquet"), tmp_path / f"o.{suffix}", keep_columns=True)
        assert pairs(tmp_path / f"o.{suffix}") == ABC[:2]
    ours, theirs = (pq.read_table(tmp_path / f"{name}.parquet")["kept"] for name in "ot")
    assert (ours.type, ours.to_pylist()) == (theirs.type, theirs.to_pylist())
