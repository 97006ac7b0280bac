"""The files in `cases/` and the texts here are model-written."""

from pathlib import Path

import pytest

from saaransh import summarize
from saaransh.files.documents import read_document
from saaransh.model.features.cues import Cues
from saaransh.model.features.evidence import gather_evidence
from saaransh.pipeline.engine import prepare_task
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch

CASES = Path(__file__).with_name("cases")
LISTED = [language for language in languages() if language.script]


def summary_of(name, **options):
    document = read_document(CASES / name)
    return summarize(document.text, title=document.title, **options).text


@pytest.mark.parametrize("length", [{}, {"sentences": 4}, {"words": 50}])
def test_a_circular_keeps_its_rate_and_deadline(length):
    summary = summary_of("circular.txt", **length)
    assert "2,812" in summary
    assert "31 मार्च" in summary
    for formality in ("संख्या", "अधोहस्ताक्षरी", "एनआईसी"):
        assert formality not in summary


def test_minutes_keep_their_decisions():
    summary = summary_of("minutes.md")
    for decision in ("2.4 crore", "tankers", "rejected"):
        assert decision in summary
    assert "welcomed" not in summary
    assert "Annexure" not in summary


def test_a_decision_brings_what_it_points_at():
    assert "14 villages" in summary_of("minutes.md")


def test_a_chapter_gives_its_definitions():
    summary = summary_of("chapter.txt")
    for term in ("वाष्पन कहते", "संघनन कहते", "वर्षण कहलाता", "भौम जल कहते"):
        assert term in summary
    assert "आइए" not in summary
    assert "?" not in summary


@pytest.mark.parametrize(
    ("lang", "argument", "ruling"),
    [
        (
            "en",
            "Counsel for the appellant relied on clause {} of the lease against the respondent.",
            "Accordingly, the appeal is dismissed with costs.",
        ),
        (
            "hi",
            "अपीलार्थी के अधिवक्ता ने प्रत्यर्थी के विरुद्ध पट्टे की धारा {} का सहारा लिया।",
            "अतः यह अपील खारिज की जाती है।",
        ),
        (
            "ta",
            "மனுதாரர் தரப்பு வழக்கறிஞர் குத்தகையின் பிரிவு {} ஐச் சுட்டிக்காட்டினார்.",
            "எனவே இந்த மனு தள்ளுபடி செய்யப்படுகிறது.",
        ),
    ],
)
@pytest.mark.parametrize("arguments", [12, 2500])
def test_a_judgment_keeps_its_ruling(lang, argument, ruling, arguments, samples):
    text = " ".join([samples[lang][1], *map(argument.format, range(100, 100 + arguments)), ruling])
    assert summarize(text, words=60).text.endswith(ruling)


@pytest.mark.parametrize("language", LISTED, ids=lambda language: language.code)
def test_every_listed_cue_is_found(language):
    assert set(language.cues) == set(Cues._fields)
    for role, entries in language.cues.items():
        words = [
            each.replace("_", " ").replace("*", "xyz").replace("-", "xyz")
            for each in entries.split()
        ]
        task, _ = prepare_task(read_batch(words), [""] * len(words), {"method": "coverage"})
        found = getattr(gather_evidence(task).sentence_cues, role)
        assert [word for word, count in zip(words, found, strict=True) if not count] == []


def test_rulings_and_length_on_the_corpus(corpus):
    import essentials

    assert essentials.rulings()[1] >= 0.8
    assert essentials.length_used() >= 0.85


def test_a_list_of_copies_never_fills_a_notice():
    text = (CASES / "circular.txt").read_text("utf-8")
    text += "\n3. The System Analyst, to put on the website.\n4. The stock file of this branch.\n"
    summary = summarize(text, words=400).text
    assert "System Analyst" not in summary
    assert "stock file" not in summary
