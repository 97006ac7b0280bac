import json
import random

import pytest
from markdown_it import MarkdownIt
from methods import made_up

from saaransh.files.documents import Document, parse_document
from saaransh.files.documents.summaries import outline, split_document
from saaransh.methods import METHODS


def prose(seed, sentences=8):
    return made_up.text_of(made_up.sentences(seed, sentences, vocabulary=2000))


def read(text, name="a.txt"):
    return parse_document(text.encode(), name)


def headings(found):
    return [(section.heading, section.level) for section in found.sections]


REPORT = f"""# Water

{prose(0, 3)}

## Contents

1. Wells
2. Tanks

## Wells

### Old wells

{prose(1, 60)}

### New wells

{prose(2)}

## Tanks

{prose(3, 4)}

## To think about

Why do wells run dry in summer? What is a tank for?

## Annexure I: Those present

- A. Rao, Executive Engineer, Water Supply Department
- B. Sen, Collector

## Appendix B

{prose(4, 4)}

## References

### Books

Rao, A. 2020. A long history of the wells of the district.
"""


def test_every_section_of_substance_and_no_other():
    found = outline(read(REPORT, "a.md"))
    assert found.title == "Water"
    assert headings(found) == [
        *[(None, 1), ("Wells", 1), ("Old wells", 2), ("New wells", 2)],
        *[("Tanks", 1), ("Appendix B", 1)],
    ]
    words = [len(section.summary.split()) for section in found.sections]
    assert words[1] == 0 < min(words[:1] + words[2:])
    assert words[2] == max(words)


def test_a_short_length_merges_subsections():
    found = outline(read(REPORT, "a.md"), sentences=4)
    assert [heading for heading, _ in headings(found)] == [None, "Wells", "Tanks", "Appendix B"]
    assert all(section.summary and "wells" not in section.summary for section in found.sections)


@pytest.mark.parametrize("seed", range(30))
def test_the_length_is_a_hard_cap_and_offsets_hold(seed):
    draw = random.Random(seed)
    marks = ["", "## Wells\n\n", "### Tanks\n\n", "## References\n\n", "## Empty\n\n## Next\n\n"]
    parts = (
        draw.choice(marks) + prose(seed + n, draw.choice([1, 5, 70]))
        for n in range(draw.randint(1, 8))
    )
    document = read("\n\n".join(parts), draw.choice(["a.md", "a.txt"]))
    method = draw.choice([name for name in METHODS if not METHODS[name].neural])
    unit, amount = draw.choice(["words", "chars", "sentences"]), draw.choice([1, 7, 40, 300])
    found = outline(document, method=method, **{unit: amount})
    text, chosen = found.to_dict()["text"], [s for each in found.sections for s in each.sentences]
    assert (
        0
        < {"words": len(text.split()), "chars": len(text), "sentences": len(chosen)}[unit]
        <= amount
    )
    assert all(document.text[each.start : each.end] == each.text for each in chosen)
    assert [each.start for each in chosen] == sorted({each.start for each in chosen})


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n"])
@pytest.mark.parametrize(
    "typed",
    [
        ["1. Introduction", "2 Method", "3. RESULTS.", "References"],
        ["I. Facts", "The law", "ORDER", "Bibliography:"],
        ["1.1 जल के स्रोत", "१.२ जल चक्र", "जल संरक्षण", "अभ्यास"],
        ["== வரலாறு ==", "== புவியியல் ==", "== மக்கள் ==", "== மேற்கோள்கள் =="],
        ["1. Definitions.", "2. Rent.", "3. Notice.", "Exercise 3.1"],
    ],
)
def test_headings_are_found_in_plain_text(typed, gap):
    document = read(gap.join(each + gap + prose(n) for n, each in enumerate(typed)))
    names = [each.strip("= :") for each in typed]
    assert headings(outline(document)) == [(name, 1) for name in names[:3]]
    assert split_document(document)[1][-1].section == names[3]


def test_typed_headings_join_a_documents_own():
    text = f"## Parties\n\n{prose(0, 2)}\n\n## Judgment\n\n**1. Facts**\n\n{prose(1)}\n\n**2. Law**\n\n{prose(2)}"
    assert headings(outline(read(text, "a.md"))) == [
        ("Parties", 1),
        ("Judgment", 1),
        ("1. Facts", 2),
        ("2. Law", 2),
    ]


def test_numbers_give_levels():
    text = f"1 Wells\n1.1 Old\n{prose(1)}\n1.2 New\n{prose(2)}\n2 Tanks\n{prose(3)}"
    assert headings(outline(read(text))) == [
        ("1 Wells", 1),
        ("1.1 Old", 2),
        ("1.2 New", 2),
        ("2 Tanks", 1),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "1. Milk\n2. Eggs\n3. Bread",
        "Figure 1: A well",
        "Asha: And so",
        "It was decided that we should:",
    ],
)
def test_what_only_looks_like_a_heading(lines):
    document = read("\n".join(f"{prose(n)}\n{lines}" for n in range(4)) + f"\n{prose(9)}")
    assert {each.section for each in split_document(document)[1]} == {None}


def test_with_no_headings_parts_end_where_the_subject_turns():
    def topic(letter, count):
        draw = random.Random(count)
        words = [letter + a + b for a in "aeiou" for b in "klmnp"]
        return " ".join(" ".join(draw.sample(words, 10)).capitalize() + "." for _ in range(count))

    found = outline(read(f"{topic('br', 48)} {topic('st', 34)}"))
    assert [{word[:2] for word in s.summary.lower().split()} for s in found.sections] == [
        {"br"},
        {"st"},
    ]
    assert all(section.keywords and section.heading is None for section in found.sections)


def test_sentences_know_their_pages():
    text = f"{prose(1, 2)}\n\n{prose(2, 2)}"
    document = Document(text, None, "a.pdf", pages=((0, 1), (text.index("\n") + 2, 3)))
    assert [each.page for each in outline(document, ratio=1.0).sections[0].sentences] == [
        1,
        1,
        3,
        3,
    ]


def test_the_command_in_each_format(run, tmp_path):
    (tmp_path / "a.md").write_text(REPORT)
    found = json.loads(run("summarize", "a.md", "--outline", "--format", "json").stdout)
    assert found == outline(read(REPORT, "a.md")).to_dict()
    first = found["sections"][2]["sentences"][0]
    assert first["section"] == "Old wells"
    assert f"  Old wells\n  - {first['text']}\n" in run("summarize", "a.md", "--outline").stdout
    assert "no room for 3" in run("summarize", "a.md", "--outline", "--sentences", 1).stderr
    assert "Add --outline" in run("summarize", "a.md", "--format", "markdown").stderr
    assert "one document" in run("summarize", "a.md", "-", "--outline").stderr


def test_users_text_stays_text_in_markdown(run):
    said = "1. See <b>this ![x](http://a.example) *now* at `www.a.example` &amp; \\ | _so_ #1"
    text = f"## <img src=x> #a\n{said}\n## **Next**\n+ {said}"
    done = run(
        "summarize", "--outline", "--format", "markdown", "--keep-debris", "--ratio", 1, stdin=text
    )
    inlines = [token for token in MarkdownIt().parse(done.stdout) if token.type == "inline"]
    assert {child.type for token in inlines for child in token.children} == {"text"}
    shown = " ".join(child.content for token in inlines for child in token.children)
    assert shown.replace(" ", "") == f"<img src=x> #a {said} **Next** + {said}".replace(" ", "")
