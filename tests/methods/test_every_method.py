"""What holds whichever method chooses."""

import math
import os
import subprocess
import sys

import pytest
from methods import made_up
from methods.made_up import chosen, scores, text_of

from saaransh import summarize, summarize_many
from saaransh.methods import METHODS
from saaransh.options import declared

PLAIN_METHODS = [name for name in METHODS if name != "hybrid"]
LENGTHS = [{}, {"words": 6}, {"chars": 150}, {"sentences": 3}, {"ratio": 0.4}]
ODD_TEXTS = ["word", "यह वही है। वह भी है।", "1. 2. 3.", "x" * 300, "ALSO READ | A story", "😀 a 😀"]


@pytest.fixture(params=PLAIN_METHODS)
def method(request):
    return request.param


@pytest.fixture(scope="module")
def texts(samples):
    return [text for _, text in samples.values()]


@pytest.fixture(scope="module")
def book():
    return text_of(made_up.sentences(0, 1200, vocabulary=3000))


def selected(summary):
    return [" ".join(each.text.split()) for each in summary.sentences if each.selected]


def test_a_small_ratio_still_gives_a_sentence(method):
    text = "गाँव में नया पुल बना। पुल से बाज़ार पास हो गया। किसान अब जल्दी बाज़ार पहुँचते हैं।"
    summary = summarize(text, method=method, ratio=0.2)
    assert summary.text in [each.text for each in summary.sentences]


def test_repeats_are_said_once(method):
    text = "मेला रविवार को लगेगा। मेले में झूले होंगे। मेला रविवार को लगेगा। प्रवेश मुफ़्त है। मेला रविवार को लगेगा।"
    summary = summarize(text, method=method, sentences=3)
    assert summary.text == "मेला रविवार को लगेगा। मेले में झूले होंगे। प्रवेश मुफ़्त है।"
    assert (len(summary.sentences), chosen(summary)) == (5, [0, 1, 3])


def test_sentences_keep_their_order(method):
    text = "Tavish woke early. He carried seeds to the garden. Rain soaked the garden soil. By June the seeds in the garden soil had sprouted after the rain."
    summary = summarize(text, method=method, sentences=3)
    assert len(chosen(summary)) == 3
    assert summary.text == " ".join(selected(summary))


def test_a_word_cap_takes_whole_sentences(method):
    text = "ನಮ್ಮ ಊರಿನಲ್ಲಿ ಹೊಸ ಗ್ರಂಥಾಲಯ ಆರಂಭವಾಗಿದೆ. ಗ್ರಂಥಾಲಯದಲ್ಲಿ ಸಾವಿರ ಪುಸ್ತಕಗಳಿವೆ. ಮಕ್ಕಳು ಪ್ರತಿದಿನ ಸಂಜೆ ಅಲ್ಲಿಗೆ ಓದಲು ಬರುತ್ತಾರೆ. ಪ್ರವೇಶ ಉಚಿತ."
    summary = summarize(text, method=method, words=8)
    assert 0 < len(summary.text.split()) <= 8
    assert summary.text == " ".join(selected(summary))


def test_stop_words_alone_are_summarized(method):
    summary = summarize("यह वही है। वह भी है। वे तो थे।", method=method, sentences=1)
    assert summary.text in ("यह वही है।", "वह भी है।", "वे तो थे।")
    assert all(map(math.isfinite, scores(summary)))


UNTRAINED = [name for name in PLAIN_METHODS if not METHODS[name].trained]
TIED = "Otters chase crabs. Crabs chase snails. Snails chase beetles. Beetles chase otters."


@pytest.mark.parametrize("method", UNTRAINED)
def test_ties_go_to_the_earlier(method):
    """A model reads each sentence's place, so for it these are no ties."""
    assert chosen(summarize(TIED, method=method, sentences=1)) == [0]


def test_every_process_breaks_ties_alike():
    code = f"import saaransh\nfor m in {PLAIN_METHODS}: print(saaransh.summarize({TIED!r}, method=m, sentences=2))"
    expected = [summarize(TIED, method=name, sentences=2).text for name in PLAIN_METHODS]
    for seed in "012":
        env = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
        assert printed.splitlines() == expected


def test_the_default_chooses_its_length_up_to_75_words(texts):
    own, asked = (
        [len(summary.text.split()) for summary in summarize_many(texts, **length)]
        for length in ({}, {"words": 75})
    )
    assert max(own) <= 75
    assert sum(own) < sum(asked)


@pytest.mark.parametrize("method", UNTRAINED)
def test_the_default_length(method, texts):
    length = {"ratio": 0.15} if method == "paper" else {"words": 75}
    assert list(summarize_many(texts, method=method)) == list(
        summarize_many(texts, method=method, **length)
    )


@pytest.mark.parametrize(
    ("length", "count"),
    [
        ({"sentences": 7}, 7),
        ({"sentences": 10**30}, 100),
        ({"ratio": 0.001}, 1),
        ({"ratio": 0.29}, 29),
        ({"ratio": 0.555}, 55),
        ({"ratio": 1.0}, 100),
    ],
)
def test_counts_are_met(method, length, count):
    summary = summarize(text_of(made_up.sentences(1, 100)), method=method, lang="en", **length)
    assert len(chosen(summary)) == count


def test_debris_and_repeats_count_for_nothing(method, samples):
    text = samples["en"][1].strip()
    clean = summarize(text, method=method, ratio=0.5)
    extra = f"\n\n{clean.sentences[1].text}\n\nClick here to read about the lake, the lake bed and silt."
    noisy = summarize(text + extra, method=method, ratio=0.5)
    assert noisy.sentences[:-2] == clean.sentences
    assert noisy.text == clean.text


@pytest.mark.parametrize(
    ("unit", "size", "caps"),
    [("words", lambda text: len(text.split()), range(1, 70, 3)), ("chars", len, range(1, 500, 23))],
)
def test_caps_are_kept_and_cut_only_when_nothing_fits(method, texts, unit, size, caps):
    texts = [text.replace(" ", " \u00a0", 9) for text in texts]
    last = [0] * len(texts)
    for cap in caps:
        for at, summary in enumerate(summarize_many(texts, method=method, **{unit: cap})):
            assert 0 < size(summary.text) <= cap
            shortest = min(size(" ".join(each.text.split())) for each in summary.sentences)
            assert summary.truncated == (shortest > cap)
            whole = " ".join(selected(summary))
            assert whole.startswith(summary.text)
            assert (summary.text != whole) == summary.truncated
            # `coverage` stops when more would not help, so it grows only on the whole.
            assert size(summary.text) >= last[at] or method == "coverage"
            last[at] = size(summary.text)
    assert min(last) > caps[-1] / 3


@pytest.mark.parametrize("length", LENGTHS, ids=str)
def test_summaries_are_verbatim_and_never_empty(method, texts, length):
    texts = [*texts, *ODD_TEXTS]
    for text, summary in zip(texts, summarize_many(texts, method=method, **length), strict=True):
        assert summary.text
        assert all(each.text == text[each.start : each.end] for each in summary.sentences)
        assert " ".join(selected(summary)).startswith(summary.text)
        assert len(set(selected(summary))) == len(selected(summary))
        assert all(map(math.isfinite, scores(summary)))


@pytest.mark.parametrize("options", [{}, {"ratio": 0.3, "query": "किसान lake word7x"}], ids=str)
def test_a_summary_is_the_same_alone_and_in_any_batch(method, texts, options):
    long = [text_of(made_up.sentences(size, size, vocabulary=500)) for size in (70, 270, 450)]
    texts = [*texts[:6], *long, *ODD_TEXTS, *texts[6:]]
    alone = [summarize(text, method=method, **options) for text in texts]
    assert list(summarize_many(texts, method=method, **options)) == alone
    assert list(summarize_many([None, *texts[::-2]], method=method, **options))[1:] == alone[::-2]


def test_two_jobs_give_what_one_does(method, texts, monkeypatch):
    alone = list(summarize_many(texts, method=method))
    monkeypatch.setattr("saaransh.pipeline.inputs._BATCH_ARTICLES", 4)
    assert list(summarize_many(texts, method=method, jobs=2)) == alone


@pytest.mark.parametrize(
    ("length", "count"),
    [
        ({"sentences": 5}, 5),
        ({"sentences": 90}, 90),
        ({"ratio": 0.15}, 180),
        ({"ratio": 1.0}, 1200),
    ],
)
def test_a_book_meets_its_count(method, book, length, count):
    assert len(set(selected(summarize(book, method=method, lang="en", **length)))) == count


def test_a_book_keeps_its_cap_and_answers_a_query(method, book):
    answer = "The lighthouse keepers left."
    summary = summarize(f"{book} {answer}", method=method, lang="en", query="keeper", words=50)
    assert answer in summary.text
    assert len(summary.text.split()) <= 50


def test_sentences_that_are_all_alike(method):
    text = " ".join(f"गाँव {i} में किसानों ने {i % 97 + 1} बोरी धान बेचा।" for i in range(1, 2001))
    assert len(set(selected(summarize(text, method=method, sentences=5)))) == 5


def test_a_query_brings_in_its_answer(method, samples):
    summary = summarize(samples["en"][1], method=method, query="Who plants a sapling?", words=30)
    assert "saplings" in summary.text
    assert summary.query_matched is True


@pytest.mark.parametrize("query", ["zebra", "what is the", "?"])
def test_a_query_that_matches_nothing_changes_nothing(method, texts, book, query):
    texts = [*texts, book]
    steered = summarize_many(texts, method=method, query=query)
    for summary, plain in zip(steered, summarize_many(texts, method=method), strict=True):
        assert summary.to_dict() == plain.to_dict() | {"query_matched": False}


def test_the_option_offers_every_registered_method():
    assert declared()["method"].choices == tuple(METHODS)
