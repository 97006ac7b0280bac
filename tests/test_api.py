"""The library's contract: what it returns, and how it refuses."""

import itertools
import json
import pickle
import subprocess
import sys

import pytest

import saaransh
from saaransh import (
    EmptyTextError,
    InputError,
    OptionError,
    TooLargeError,
    split_sentences,
    summarize,
    summarize_many,
)
from saaransh.limits import MAX_TEXT_CHARS

TEXT = "Nila opened a bakery.  The bakery\tsells millet bread. Her neighbours love the bread."


def test_every_public_name_is_there():
    assert all(getattr(saaransh, name) for name in saaransh.__all__)


def test_a_summary_describes_itself():
    summary = summarize(TEXT, method="LEAD", sentences=2, words=None)
    assert str(summary) == "Nila opened a bakery. The bakery sells millet bread."
    assert (summary.lang, summary.method, summary.truncated) == ("en", "lead", False)
    assert summary.spans == [(0, 21), (23, 53)]
    assert [each[:4] for each in summary.sentences] == [each[:4] for each in split_sentences(TEXT)]
    described = json.loads(json.dumps(summary.to_dict()))
    assert set(described["sentences"][0]) == {"index", "start", "end", "text", "score", "selected"}
    assert pickle.loads(pickle.dumps(summary)) == summary


@pytest.mark.parametrize("function", [summarize, split_sentences, saaransh.keywords])
@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", EmptyTextError),
        (" \n।. ", EmptyTextError),
        (None, EmptyTextError),
        (b"bytes", InputError),
        ([TEXT], InputError),
    ],
)
def test_unusable_text_is_refused(function, text, error):
    with pytest.raises(error):
        function(text)


def test_text_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="limit"):
        summarize("a" * (MAX_TEXT_CHARS + 1))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"method": "magic"}, "lexrank"),
        ({"lang": "klingon"}, "hi"),
        ({"word": 5}, "words"),
        ({"words": 5, "ratio": 0.5}, "words and ratio"),
        ({"words": 0}, "1 or more"),
        ({"chars": 2.5}, "whole number"),
        ({"sentences": True}, "whole number"),
        ({"ratio": 1.5}, "at most 1"),
        ({"ratio": float("nan")}, "at most 1"),
        ({"query": 5}, "text"),
        ({"drop": [5]}, "phrase"),
        ({"method": "luhn", "components": 2}, "paper or lsa"),
        ({"method": "lsa", "scope": "corpus"}, "paper"),
        ({"method": "paper", "weighting": "bm25"}, "printed"),
    ],
)
def test_bad_options_are_refused_at_once_in_one_line(options, named):
    for function, text in ((summarize, TEXT), (summarize_many, [TEXT])):
        with pytest.raises(OptionError, match=named) as caught:
            function(text, **options)
        assert "\n" not in str(caught.value)


def test_many_keeps_the_place_of_an_unusable_text():
    summaries = list(summarize_many([None, TEXT, "", float("nan"), 7, TEXT]))
    assert [bool(each.text) for each in summaries] == [False, True, False, False, False, True]
    assert all(bool(each.error) != bool(each.text) for each in summaries)


def test_many_is_lazy():
    assert next(summarize_many(itertools.repeat(TEXT))) == summarize(TEXT)
    assert list(summarize_many([])) == []


def test_many_refuses_what_is_not_a_column():
    with pytest.raises(InputError, match="list"):
        summarize_many(TEXT)
    with pytest.raises(InputError, match="one item for each"):
        list(summarize_many([TEXT, TEXT], titles=["One"]))
    with pytest.raises(OptionError, match="jobs"):
        summarize_many([TEXT], jobs=0)


def test_dropped_phrases_and_debris_are_passed_over():
    text = f"Click here for offers. {TEXT}"
    options = {"method": "lead", "sentences": 1}
    assert summarize(text, **options).text == "Nila opened a bakery."
    assert summarize(text, keep_debris=True, **options).text == "Click here for offers."
    assert summarize(text, drop="NILA opened", **options).text == "The bakery sells millet bread."


def test_a_plain_summary_imports_nothing_heavy():
    code = f"import saaransh, sys; saaransh.summarize({TEXT!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {
        "scipy",
        "sklearn",
        "torch",
        "saaransh.terms.query",
        "saaransh.terms.keywords",
    } & set(loaded)
