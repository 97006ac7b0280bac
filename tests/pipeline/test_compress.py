import random

import pytest

from saaransh import InputError, OptionError, TooLargeError, compress, summarize, summarize_many
from saaransh.methods import METHODS

PLAIN_METHODS = [name for name, each in METHODS.items() if not each.neural]
PASSAGES = [
    "The lake was cleaned in May. Birds have come back to it.",
    "The new line opened on Monday. The metro fare is twenty rupees. Crowds came at noon.",
]
LONG = (
    "After a long day of talks that began at dawn and went on through the heat of the afternoon, "
    "the council sent four tankers to the colony, and its members then went home by the last bus."
)


def pieces(passage, summary):
    return " ".join(word for start, end in summary.spans for word in passage[start:end].split())


def test_only_the_passage_that_helps_has_text():
    lake, metro = compress(PASSAGES, "What is the metro fare?", words=8)
    assert (lake.text, lake.spans, lake.query_matched, lake.error) == ("", [], False, None)
    assert (metro.text, metro.query_matched) == ("The metro fare is twenty rupees.", True)
    assert [each.text for each in compress(PASSAGES, "metro fare")] == ["", PASSAGES[1]]


@pytest.mark.parametrize("query", ["zebra", "?", "Who designed the tallest railway bridge in May?"])
def test_a_chance_word_is_no_answer(query):
    assert [each.text for each in compress(PASSAGES, query)] == ["", ""]
    assert summarize(" ".join(PASSAGES), query=query).query_matched is False


def test_a_sentence_is_kept_once_and_unusable_passages_keep_their_places():
    found = compress([None, PASSAGES[1], 7, PASSAGES[1], ""], "metro fare")
    assert [bool(each.text) for each in found] == [False, True, False, False, False]
    assert [bool(each.error) for each in found] == [True, False, True, False, True]
    assert compress([], "metro") == []
    assert compress([None], "metro")[0].error


def test_bad_input_gets_its_cause(monkeypatch):
    for query in ("", " \n", None):
        with pytest.raises(OptionError, match="query is empty"):
            compress(PASSAGES, query)
    with pytest.raises(InputError, match="list"):
        compress(PASSAGES[0], "lake")
    monkeypatch.setattr("saaransh.pipeline.passages.MAX_PASSAGES", 1)
    with pytest.raises(TooLargeError, match="limit"):
        compress(PASSAGES, "lake")


def test_caps_and_offsets_hold_in_every_language(samples):
    chance, texts = random.Random(0), [text for _, text in samples.values()]
    for _ in range(80):
        passages = chance.sample(texts, 3)
        query = " ".join(word for text in passages for word in chance.sample(text.split(), 1))
        unit, cap = chance.choice([("words", 40), ("chars", 300), ("sentences", 4)])
        cap = chance.randint(1, cap)
        found = compress(passages, query, **{unit: cap})
        joined = "\n\n".join(each.text for each in found if each.text)
        spans = sum(len(each.spans) for each in found)
        assert {"words": len(joined.split()), "chars": len(joined), "sentences": spans}[unit] <= cap
        assert list(map(pieces, passages, found, strict=True)) == [each.text for each in found]


@pytest.mark.parametrize("length", [{"words": 10}, {"chars": 60}], ids=str)
@pytest.mark.parametrize("method", PLAIN_METHODS)
def test_a_long_match_is_cut_around_its_words(method, length):
    text = f"It rained. {LONG} Nobody spoke."
    options = {"method": method, **length}
    for summary in (
        summarize(text, query="tanker", **options),
        *compress([text], "tanker", **options),
    ):
        assert "sent four tankers to the colony" in summary.text
        assert (summary.truncated, summary.query_matched) == (True, True)
        assert pieces(text, summary) == summary.text


def test_each_text_may_have_its_own_query():
    text, queries = " ".join(PASSAGES), ["birds", None, "", "volcano", "crowd"]
    found = summarize_many([text] * 5, queries=queries, query="fare", sentences=1)
    meant = ["birds", "fare", None, "volcano", "crowd"]
    assert list(found) == [summarize(text, query=query, sentences=1) for query in meant]
    with pytest.raises(InputError, match="queries must have one item for each"):
        list(summarize_many([text], queries=[]))
