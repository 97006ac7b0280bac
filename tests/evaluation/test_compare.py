import csv
import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from saaransh import InputError, OptionError, OutputError, rouge, split_sentences, summarize
from saaransh.evaluation.compare.ceiling import best_extracts
from saaransh.evaluation.compare.systems import plan_systems
from saaransh.files.output import write_table
from saaransh.pipeline.inputs import Article


@pytest.fixture
def rows(samples, tmp_path):
    """Four good rows in data.jsonl, among two that are incomplete and two that repeat."""
    texts = [samples["hi"][1], samples["hi"][1] * 5, samples["hi"][1][:400], samples["ur"][1]]
    good = [
        {"id": at, "text": text, "summary": split_sentences(text)[at + 1].text}
        for at, text in enumerate(texts)
    ]
    bad = [{"text": "", "summary": "a"}, {"text": "b", "summary": None}]
    bad += [good[0] | {"summary": "c"}, good[1] | {"text": "d"}]
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, good + bad)))
    return good


def test_tables_hold_the_library_s_scores(invoke, rows):
    result = json.loads(invoke("compare data.jsonl --methods paper --words 30 --format json"))
    assert [result["files"][0][key] for key in ("kept", "missing", "repeated")] == [4, 2, 2]
    assert [(t["lang"], t["articles"]) for t in result["tables"]] == [
        ("all", 4),
        ("hi", 3),
        ("ur", 1),
    ]
    lead, paper, ceiling = result["tables"][1]["methods"]
    summaries = [summarize(row["text"], method="paper", words=30).text for row in rows[:3]]
    expected = rouge(summaries, [row["summary"] for row in rows[:3]]).rouge1
    assert paper["rouge1"]["recall"] == pytest.approx(expected.recall)
    assert paper["rouge1"]["vs_lead"] == pytest.approx(expected.f1 - lead["rouge1"]["f1"])
    assert (ceiling["rouge2"]["f1"], ceiling["length"]) == (1, "words 30")


def test_each_method_meets_a_lead_of_its_own_length():
    planned = [(system.name, system.length) for system in plan_systems(["lead", "Paper"], {})]
    assert planned == [
        ("lead", "words 75"),
        ("lead", "ratio 0.15"),
        ("paper", "ratio 0.15"),
        ("ceiling", "uncapped"),
    ]


def test_variants_bands_and_csv(invoke, rows):
    output = invoke("compare data.jsonl --methods paper --paper-variants --by-length --format csv")
    records = [row for row in csv.DictReader(output.splitlines()) if row["lang"] == "all"]
    assert len({row["method"] for row in records}) == 6
    bands = {row["article_words"]: int(row["articles"]) for row in records}
    assert bands.pop("all") == sum(bands.values()) == 4
    assert len(bands) > 1


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("text", "a_b&c.csv, en: 1 article;"),
        ("markdown", r"### a\_b&c.csv"),
        ("latex", r"\caption{a\_b\&c.csv"),
    ],
)
def test_forms_escape_a_file_s_name(invoke, form, expected):
    files = {"a_b&c.csv": "text,summary\nThe owls hunt at night. Bees make wax.,Bees make wax.\n"}
    output = invoke(f"compare a_b&c.csv --format {form}", files)
    assert expected in output
    assert "own default length" in output


def test_the_report_stands_alone_and_keeps_text_as_text(invoke, tmp_path):
    row = {
        "id": "<img>",
        "title": "<img>",
        "text": "पुल <img> बना है। नदी बही।",
        "summary": "<img> पुल बना",
    }
    invoke("compare a.jsonl --report r.html --keep-debris", {"a.jsonl": json.dumps(row)})
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<mark>पुल</mark>" in page
    assert 'lang="hi"' in page
    assert not any(mark in page for mark in ("<img", "<script", "http", "url("))


@pytest.mark.parametrize(
    ("flags", "error", "words"),
    [
        ("--methods lead,best", OptionError, "Unknown method 'best'"),
        ("--methods lead --scope corpus", OptionError, "belongs to the method paper"),
        ("--methods lead --paper-variants", OptionError, "Have paper among"),
        ("--words 0", OptionError, "1 or more"),
        ("--words 5 --ratio 0.5", OptionError, "only one"),
        ("--report a.csv", OutputError, "web page"),
        ("--report absent/r.html", OutputError, "folder"),
        ("", InputError, "no row with both"),
    ],
)
def test_bad_input(invoke, flags, error, words):
    with pytest.raises(error, match=words):
        invoke(f"compare a.csv {flags}", {"a.csv": "text,summary\nRain fell.,\n"})


def slow_extract(sentences, reference, room):
    def score(chosen):
        total = 0
        for terms in (list, lambda words: list(pairwise(words))):
            ours = Counter(term for at in chosen for term in terms(sentences[at]))
            theirs = Counter(terms(reference))
            total += 2 * (ours & theirs).total() / (ours + theirs).total()
        return round(total, 9)

    chosen = []
    while fitting := [at for at, s in enumerate(sentences) if at not in chosen and len(s) <= room]:
        best = max(fitting, key=lambda at: score([*chosen, at]))
        if chosen and score([*chosen, best]) <= score(chosen):
            break
        chosen.append(best)
        room -= len(sentences[best])
    return [sentences[at] for at in sorted(chosen)]


@pytest.mark.parametrize("room", [9, 500])
def test_the_ceiling_equals_the_obvious_greedy_search(room):
    rng, words = random.Random(5), ["नदी", "जंगल", "खेत", "शहर", "पुल", "गाँव", "पेड़", "सड़क"]

    def written(sentences):
        return " ".join(" ".join(sentence) + "।" for sentence in sentences)

    articles = [
        [rng.choices(words, k=size) for size in rng.sample(range(3, 10), 6)] for _ in range(60)
    ]
    references = [rng.choices(words, k=rng.randint(4, 20)) for _ in articles]
    expected = [
        written(slow_extract(*pair, room)) for pair in zip(articles, references, strict=True)
    ]
    found = best_extracts(
        map(Article, map(written, articles)), map(" ".join, references), {"words": room}
    )
    assert list(found) == expected


def test_the_ceiling_keeps_a_length_that_no_sentence_fits():
    texts = ["Owls hunt small mice. Bees make sweet wax.", "..."]
    assert list(best_extracts(map(Article, texts), ["bees make", "x"], {"words": 2})) == [
        "Bees make",
        "",
    ]


def test_the_ceiling_splits_in_the_language_of_the_row(invoke):
    # A bar ends a sentence in Hindi, and not in English.
    table = "text,summary,lang\nनदी बही | पुल बना,पुल बना,{}\n"
    command = "compare t.csv --methods lead --format csv"
    shown = [invoke(command, {"t.csv": table.format(lang)}) for lang in ("hi", "en")]
    hindi, english = (list(csv.DictReader(each.splitlines()))[-1] for each in shown)
    assert (float(hindi["rouge2_f1"]), float(english["rouge2_f1"])) == (1, 0.5)


def test_rows_that_cannot_be_scored_are_counted_and_named(run, tmp_path):
    book = " ".join(f"Owl number {n} hunts at night." for n in range(26_000))
    rows = [["a", "Owls hunt. Bees hum.", "Owls hunt."], ["book", book, "Owls."]]
    rows += [["c", "Cats nap.", "word " * 30_000], ["d", "à¤¨à¤¦à¥€", "A river."]]
    write_table(tmp_path / "t.csv", ["id", "text", "summary"], rows)
    done = run("compare", "t.csv", "--methods", "lead", "--ratio", 0.2)
    assert done.returncode == 0
    for said in (
        "kept 1 of 4 rows",
        "unusable: 3",
        "Id book: Its summary",
        "Id c: Its ref",
        "Id d",
    ):
        assert said in done.stdout
