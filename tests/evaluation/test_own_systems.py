"""`compare` with a user's own systems, baselines and lengths."""

import json
import random
import re
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from saaransh import (
    InputError,
    ModelError,
    OptionError,
    OutputError,
    rouge,
    split_sentences,
    summarize,
)
from saaransh.cli.compare import command as compare_command
from saaransh.evaluation.compare.study import compare
from saaransh.files.output import write_table

OLD_MODEL = Path(__file__).parents[1] / "stored" / "coverage-format-1.npz"
LANGS = ("hi", "ta", "en")


@pytest.fixture
def rows(samples, tmp_path, monkeypatch):
    """Rows of id, article, reference and a good summary. data.csv also has an unlabelled row."""
    monkeypatch.chdir(tmp_path)
    made = []
    for lang in LANGS:
        sentences = [each.text for each in split_sentences(samples[lang][1])]
        for at in (2, 4):
            ours = " ".join(sentences[at : at + 2])
            made.append([f"{lang}{at}", " ".join(sentences[at - 2 :]), sentences[at], ours])
    write_table("data.csv", ["id", "text", "summary"], [r[:3] for r in made] + [["x", "Rain.", ""]])
    write_table("mine.csv", ["id", "summary"], [[r[0], r[3]] for r in made])
    return made


def by_name(result, table=0):
    return {(m["method"], m["length"]): m for m in result["tables"][table]["methods"]}


@pytest.mark.parametrize("suffix", ["tsv", "jsonl.gz", "json", "xlsx", "parquet"])
def test_summaries_are_joined_on_id_in_any_format_and_order(invoke, rows, suffix):
    entries = [[row[0], row[3]] for row in rows] + [["elsewhere", "Not in the input."]]
    random.Random(suffix).shuffle(entries)
    write_table(f"s.{suffix}", ["id", "summary"], entries)
    command = f"compare data.csv --methods lead --system s=s.{suffix} --format json"
    ours = by_name(json.loads(invoke(command)))["s", "as given"]
    expected = rouge([row[3] for row in rows], [row[2] for row in rows])
    assert ours["rouge2"]["f1"] == pytest.approx(expected.rouge2.f1)


def test_lines_mappings_and_other_columns_give_the_same(invoke, rows):
    Path("s.txt").write_text("\n".join(row[3] for row in rows) + "\n\n", encoding="utf-8")
    write_table("p.csv", ["id", "summary", "guess"], [[r[0], r[2], r[3]] for r in rows])
    systems = {"a": Path("mine.csv"), "b": "s.txt", "c": {row[0]: row[3] for row in rows}}
    found = by_name(compare("data.csv", methods="lead", systems=systems).to_dict())
    command = "compare data.csv --methods lead --system d=p.csv --format json"
    found |= by_name(json.loads(invoke(f"{command} --system-column guess")))
    assert len({found[name, "as given"]["rouge1"]["f1"] for name in "abcd"}) == 1
    assert "are the references themselves" in invoke(command)


def test_the_command_equals_the_function(invoke, rows):
    command = "compare data.csv --system m=mine.csv --baseline m --words 20,30 --format csv"
    study = compare("data.csv", systems={"m": "mine.csv"}, baseline="m", words=[20, 30])
    header, *lines = (line.split(",") for line in invoke(command).splitlines())
    shown = [float(line[header.index("rouge1_f1")]) for line in lines]
    assert shown == [record["rouge1_f1"] for record in study.records()]


def test_each_input_may_have_its_own_file(invoke):
    files = {
        "a.csv": "key,text,summary\n1,Owls hunt. Bees hum.,Bees hum now.\n",
        "b.csv": "key,text,summary\n1,Cats nap. Dogs dig.,Dogs dig now.\n",
        "sa.csv": "id,summary\n1,Bees hum.\n",
        "sb.csv": "key,summary\n1,\n",
    }
    command = "compare a.csv b.csv --id-column key --methods lead --system s=sa.csv"
    result = json.loads(invoke(f"{command} --system s=sb.csv --format json", files))
    assert [by_name(result, at)["s", "as given"]["rouge1"]["f1"] for at in (0, 1)] == [0.8, 0]
    assert "b.csv: empty summaries from s, which score 0: 1 of 1." in result["notes"]
    with pytest.raises(InputError, match="Several inputs have the id 1"):
        invoke(command)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda entries: entries[:2] + entries[3:], "s.csv lacks the id ta2"),
        (lambda entries: [*entries, entries[1]], "s.csv repeats the id hi4"),
        (lambda entries: [["hi2", '["a", "b"]'], *entries[1:]], "several summaries for id hi2"),
        (lambda entries: [], "s.csv lacks the id hi2, hi4"),
    ],
)
def test_a_faulty_id_is_named(invoke, rows, change, words):
    write_table("s.csv", ["id", "summary"], change([[row[0], row[3]] for row in rows]))
    with pytest.raises(InputError, match=words):
        invoke("compare data.csv --system s=s.csv")


@pytest.mark.parametrize(
    ("flags", "error", "words"),
    [
        ("--system lead=mine.csv", OptionError, "another name"),
        ("--system paper=mine.csv", OptionError, "another name"),
        ("--system a=mine.csv --system a=mine.csv", OptionError, "2 files"),
        ("--system a=absent.csv", InputError, "absent.csv"),
        ("--system a=absent.npz", ModelError, "absent.npz"),
        ("--system a=other.csv", InputError, "--system-column"),
        ("--system a=short.txt", InputError, "1 line but data.csv has 7 rows"),
        ("--system a=r.html --report r.html", OutputError, "also an input"),
        ("--system a=mine.csv --baseline b", OptionError, "'lead', 'paper', 'coverage', 'a'"),
        ("--baseline ceiling", OptionError, "cannot be 'ceiling'"),
        ("--paper-variants --baseline paper", OptionError, r"'paper \(article, sklearn\)'"),
        ("--words 40,0", OptionError, "1 or more"),
        ("--words 40,60 --sentences 2", OptionError, "only one"),
    ],
)
def test_bad_input(invoke, rows, flags, error, words):
    files = {"other.csv": "id,guess\nhi2,a\n", "short.txt": "One line.\n", "r.html": ""}
    with pytest.raises(error, match=words):
        invoke(f"compare data.csv {flags}", files)


@pytest.mark.parametrize("flags", ["--system mine.csv", "--system =mine.csv", "--words 40,x"])
def test_bad_flags(flags):
    with pytest.raises(click.BadParameter):
        compare_command.main(["data.csv", *flags.split()], standalone_mode=False)


@pytest.mark.parametrize(
    "arguments",
    [
        {"systems": ["mine.csv"]},
        {"systems": {"a": ["One.", None]}},
        {"systems": {"a\nb": "mine.csv"}},
        {"words": [None, 40]},
        {"words": []},
        {"wrods": 40},
        {"method": "paper"},
        {"profile": "best"},
    ],
)
def test_bad_arguments(rows, arguments):
    with pytest.raises(OptionError):
        compare("data.csv", **arguments)


def test_an_input_s_repeated_id_cannot_be_joined(invoke):
    files = {"a.csv": "id,text,summary\n7,Owls hunt.,Owls\n7,Bees hum.,Bees\n"}
    with pytest.raises(InputError, match=r"a\.csv repeats the id 7"):
        invoke("compare a.csv --system s=s.csv", files | {"s.csv": "id,summary\n7,Owls\n"})


def test_a_trained_model_runs_at_each_length_under_any_file_name(rows):
    Path("desk.bin").write_bytes(OLD_MODEL.read_bytes())
    study = compare("data.csv", methods=[], systems={"desk": "desk.bin"}, words=[15, 30, 15])
    found = by_name(study.to_dict())
    assert [name for name, _ in found] == ["lead", "desk"] * 2 + ["ceiling"] * 2
    for words in (15, 30):
        texts = [summarize(row[1], model=OLD_MODEL, words=words).text for row in rows]
        desk, lead = (found[name, f"words {words}"]["rouge1"] for name in ("desk", "lead"))
        assert desk["f1"] == pytest.approx(rouge(texts, [row[2] for row in rows]).rouge1.f1)
        assert desk["vs_lead"] == desk["vs_baseline"] == pytest.approx(desk["f1"] - lead["f1"])


def test_tokens_are_swept_too(rows):
    def count(texts):
        return [len(text) for text in texts]

    study = compare("data.csv", methods="lead", tokens=[100, 300], tokenizer=count)
    found = by_name(study.to_dict())
    assert found["lead", "tokens 100"]["words"] < found["lead", "tokens 300"]["words"]


@pytest.mark.parametrize(("baseline", "length"), [("m", "as given"), ("textrank", None)])
def test_tests_are_against_the_baseline(rows, baseline, length):
    study = compare("data.csv", systems={"m": "mine.csv"}, baseline=baseline)
    found = by_name(study.to_dict())
    for (name, own_length), row in found.items():
        cell = row["rouge2"]
        if name in (baseline, "ceiling"):
            assert cell["p_value"] is None
            continue
        assert name == "m" or row["baseline_length"] == (length or own_length)
        theirs = found[baseline, row["baseline_length"]]["rouge2"]
        assert (cell["vs_baseline"], cell["vs_lead"]) == (
            pytest.approx(cell["f1"] - theirs["f1"]),
            None,
        )
    assert f"R-2 vs {baseline}" in str(study)


def test_outside_summaries_meet_the_baseline_of_the_nearest_length(rows):
    study = compare("data.csv", methods="lead", systems={"m": "mine.csv"}, words=[5, 35, 200])
    assert by_name(study.to_dict())["m", "as given"]["baseline_length"] == "words 35"


def test_bertscore_is_tested_against_the_baseline(rows):
    pytest.importorskip("transformers")
    encoder = OLD_MODEL.parent / "encoder"
    systems = {"m": "mine.csv"}
    study = compare(
        "data.csv", methods="lead", systems=systems, baseline="m", bertscore_model=encoder
    )
    lead, ours, _ = (row["bertscore"] for row in by_name(study.to_dict()).values())
    assert lead["vs_baseline"] == pytest.approx(lead["f1"] - ours["f1"])
    assert "BERTScore vs m" in study.render("markdown")


@pytest.mark.parametrize(("words", "differ"), [(9, True), (10, False), (11, False), (12, True)])
def test_lengths_over_a_tenth_apart_are_remarked_on(invoke, words, differ):
    files = {"a.csv": f"text,summary\n{'owl ' * 9}hunts.,owl\n", "s.txt": "bee " * words}
    output = invoke("compare a.csv --methods lead --system s=s.txt --format json", files)
    assert (
        ("differ by over 10%" in output)
        == json.loads(output)["tables"][0]["lengths_differ"]
        == differ
    )


@pytest.mark.parametrize("measure", ["f1", "recall"])
def test_the_overview_has_the_best_of_each_language_and_length_in_bold(rows, measure):
    study = compare("data.csv", methods=["paper", "luhn"], words=[15, 40])
    part = study.render("markdown", measure).split("### Methods by languages")[1]
    header, _, *body = (
        [cell.strip() for cell in line.split("|")[1:-1]]
        for line in re.findall(r"^\|.*", part, re.M)
    )
    assert header[3:] == list(LANGS)
    assert len(body) == 4 * 2 * 3
    for at in range(3):
        found = by_name(study.to_dict(), at + 1)
        for block in (body[:3], body[3:6]):
            scores = [round(found[row[1], row[2]]["rouge1"][measure], 4) for row in block]
            expected = [f"**{x:.4f}**" if x == max(scores) else f"{x:.4f}" for x in scores]
            assert [row[3 + at] for row in block] == expected


def test_a_name_stays_text_in_every_format(rows):
    name = r"[a|b] *c_d* <img> \input{e} $f$ &amp; 5% --"
    study = compare("data.csv", methods="lead", systems={name: "mine.csv"}, baseline=name)
    parsed = MarkdownIt().enable("table").parse(study.render("markdown"))
    cells = [[(c.type, c.content) for c in token.children] for token in parsed if token.children]
    assert [("text", name)] in cells
    assert "<img" not in study.render("html")
    latex = [line for line in study.render("latex").splitlines() if not line.startswith("%")]
    written = (
        r"{[}a\textbar{}b{]} {*}c\_d{*} \ensuremath{<}img\ensuremath{>} "
        r"\textbackslash{}input\{e\} \$f\$ \&amp; 5\% -{}- & as given"
    )
    assert any(line.startswith(written) for line in latex)
    assert not any(r"\input" in line for line in latex)


def test_the_charts_follow_the_measure(rows):
    study = compare("data.csv", methods="lead", systems={"m": "mine.csv"}, baseline="m")
    page = study.render("html", "precision")
    chart = re.search(r"ROUGE-1 precision, with 95% intervals.*?</figure>", page)[0]
    expected = [f"{row['rouge1']['precision']:.3f}" for row in by_name(study.to_dict()).values()]
    assert re.findall(r"<span>(\d\.\d+)</span>", chart) == expected
    assert "against m, by ROUGE-1 precision" in page
