import json

import pytest

from saaransh import EmptyTextError, InputError, OptionError, keywords
from saaransh.terms.inflection import is_acronym
from saaransh.text.sentences import read_batch


def test_keywords_are_phrases_of_the_text_with_no_stop_word_at_an_edge(samples):
    for lang, (_, text) in samples.items():
        found = keywords(text)
        assert len(set(found)) == 10
        assert found[:3] == keywords(text, top=3)
        for phrase in found:
            assert phrase in " ".join(text.split())
            batch = read_batch([phrase], [lang])
            assert not (batch.word_is_stop & ~is_acronym(batch))[[0, -1]].any()
            assert not any(f" {phrase} " in f" {other} " for other in found if other != phrase)


@pytest.mark.parametrize(("lang", "topic"), [("en", "lake"), ("hi", "सौर पंप"), ("ta", "அலையாத்தி")])
def test_the_topic_is_near_the_top(samples, lang, topic):
    assert any(topic in phrase for phrase in keywords(samples[lang][1], top=3))


def test_inflected_forms_are_one_keyword():
    found = keywords("Farmers met the mayor. A farmer spoke to farmers. The farmer left.")
    assert found[0] == "farmer"
    assert "farmers" not in " ".join(found).lower()


def test_a_name_is_kept_whole():
    text = (
        "The Bank of Kerala cut rates. Savers blamed the Bank of Kerala. Then Meera Nair resigned."
    )
    found = keywords(text)
    assert found[0] == "Bank of Kerala"
    assert "Meera Nair" in found
    assert not {"Bank", "Kerala", "Meera", "Nair"} & set(found)


def test_phrases_stop_at_punctuation():
    assert sorted(keywords("Buy rice, wheat. Sell rice, wheat.", top=2)) == ["rice", "wheat"]


def test_debris_gives_no_keywords(samples):
    text = samples["en"][1]
    debris = "\n\nClick here for coupons, coupons and coupons.\n\npic.twitter.com/abc123"
    assert keywords(text + debris, top=200) == keywords(text, top=200)


@pytest.mark.parametrize(
    ("text", "expected"), [("It is 42.", []), ("lake", ["lake"]), ("x", ["x"])]
)
def test_tiny_texts(text, expected):
    assert keywords(text) == expected


@pytest.mark.parametrize(
    ("text", "top", "error"),
    [
        ("...", 5, EmptyTextError),
        (b"lake", 5, InputError),
        ("lake", 0, OptionError),
        ("lake", "5", OptionError),
    ],
)
def test_bad_input(text, top, error):
    with pytest.raises(error):
        keywords(text, top=top)


def test_the_command_prints_what_the_library_returns(run, samples):
    text = samples["hi"][1]
    assert run("keywords", "--top", 4, stdin=text).stdout.splitlines() == keywords(text, top=4)
    printed = run("keywords", "--format", "json", stdin=text).stdout
    assert json.loads(printed) == {"keywords": keywords(text)}
    assert run("keywords", "--top", 0, stdin=text).returncode == 2
