import csv
import json

import pytest

from saaransh import InputError, OutputError, rouge

OURS = "id,summary\n007,लाल साइकिल\n2,\n3,नदी बही\n"
GOLD = "Id,Article,Summary\n3,x,नदी बही\n007,y,नीली साइकिल\n2,z,पुल बना\n"
GOLD_JSON = '{"id": "007", "summaries": ["क", "नीली साइकिल"]}\n{"id": 2, "summaries": ["पुल बना"]}\n{"id": 3, "summaries": ["नदी बही"]}\n'
LINES, GOLD_LINES = "लाल साइकिल\n\nनदी बही\n", "नीली साइकिल\nपुल बना\nनदी बही"


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": OURS, "b.csv": GOLD},
        {"a.csv": OURS.replace("3,", "3 ,"), "b.CSV": "Scores\n\n" + GOLD.replace(",", ";")},
        {"a.csv": OURS, "b.jsonl": GOLD_JSON},
        {"a": OURS, "b": GOLD_JSON},
        {"a.txt": OURS.replace(",", "\t").encode("utf-16"), "b.csv": GOLD},
        {"a.txt": LINES, "b.txt": GOLD_LINES},
        {"a.hyp": "\ufeff" + LINES.replace("\n", "\r\n") + "\r\n\r\n", "b.ref": GOLD_LINES},
        {"a.txt": "\n" + LINES.replace(" ", "\u2028"), "b.txt": "\n" + GOLD_LINES + "\n\n"},
        {"a.txt": "नदी बही\nलाल साइकिल\n\n", "b.csv": GOLD},
    ],
)
def test_files_as_people_save_them(invoke, files):
    result = json.loads(invoke(f"evaluate {' '.join(files)} --format json", files))
    assert (result["pairs"], result["rouge1"]) == (3, {"precision": 0.5, "recall": 0.5, "f1": 0.5})


def test_a_line_that_reads_like_a_header_is_a_summary(invoke):
    files = {"a.txt": "Summary\nrain, wind\n"}
    assert json.loads(invoke("evaluate a.txt a.txt --format json", files))["pairs"] == 2


def test_json_is_the_library_s(run, tmp_path):
    (tmp_path / "b.csv").write_text(GOLD, encoding="utf-8")
    line = "evaluate - b.csv --format json --profile xlsum --intervals"
    result = json.loads(run(*line.split(), stdin=OURS).stdout)
    scores = rouge(
        ["नदी बही", "लाल साइकिल", ""], ["नदी बही", "नीली साइकिल", "पुल बना"], profile="xlsum"
    )
    assert result.items() >= scores.to_dict().items()
    assert result["intervals"]["rouge2"]["f1"] == list(scores.rouge2.interval().f1)


def test_text_and_per_pair_scores(invoke, tmp_path):
    text = invoke("evaluate a.csv b.csv --per-pair p.csv", {"a.csv": OURS, "b.csv": GOLD})
    assert text.splitlines()[2].split() == ["ROUGE-1", "0.5000", "0.5000", "0.5000"]
    rows = csv.DictReader((tmp_path / "p.csv").read_text().splitlines())
    assert {row["id"]: float(row["rouge1_f1"]) for row in rows} == {"3": 1, "007": 0.5, "2": 0}
    with pytest.raises(OutputError, match="also an input"):
        invoke("evaluate a.csv b.csv --per-pair ./b.csv")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.csv": OURS.replace("007", "7"), "b.csv": GOLD}, r"a.csv lacks the id 007\. b.csv lacks the id 7\."),
        ({"a.csv": OURS + "3,x\n", "b.csv": GOLD}, "a.csv repeats the id 3"),
        ({"a.csv": OURS, "b.csv": GOLD + "".join(f"n{n},x,y\n" for n in range(8))}, "n3, n4 and 3 more"),
        ({"a.csv": OURS + ",x\n", "b.csv": GOLD}, "no id on line 5"),
        ({"a.csv": OURS, "b.csv": GOLD.replace("पुल बना", "")}, "no reference for id 2"),
        ({"a.csv": OURS, "b.csv": "id,gold\n1,x\n"}, "--reference-column"),
        ({"a.csv": OURS, "b.csv": "summary\nx\ny\nz\n"}, "Add an id column to b.csv"),
        ({"a.jsonl": GOLD_JSON, "b.csv": GOLD}, "several summaries for id 007"),
        ({"a.txt": "x\n", "b.txt": GOLD_LINES}, "1 line but b.txt has 3 lines, so line 2, 3 of"),
        ({"a.txt": "", "b.txt": ""}, "no summaries"),
    ],
)  # fmt: skip
def test_nothing_is_left_out_in_silence(invoke, files, words):
    with pytest.raises(InputError, match=words):
        invoke(f"evaluate {' '.join(files)}", files)


def test_an_error_is_one_line(run):
    done = run("evaluate", "absent.csv", "other.csv")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)


def test_blank_references_are_left_out_on_request(invoke):
    files = {"a.csv": OURS, "b.csv": GOLD.replace("पुल बना", "")}
    result = json.loads(invoke("evaluate a.csv b.csv --skip-blank-references --format json", files))
    assert (result["pairs"], result["rouge1"]["f1"]) == (2, 0.75)
