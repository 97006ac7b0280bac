import json
import random

import numpy as np
import pytest

from saaransh import EmptyTextError, InputError, OptionError, keywords
from saaransh.terms.inflection import is_acronym
from saaransh.terms.keywords import keyphrases
from saaransh.terms.keywords.words import classes_of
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


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        (
            "However, the council quickly approved the bridge. It will repair the bridge. However, it approved no road.",
            "bridge",
            "However quickly approved repair",
        ),
        ("The building fell. Police sealed the building, and are questioning the owner.", "building", "fell sealed questioning"),
        ("दरअसल पुलिस ने चोर को पकड़कर थाने पहुंचाया था। पुलिस उसे पकड़ने के लिए लगातार चलती रही।", "पुलिस", "दरअसल पकड़कर पहुंचाया पकड़ने लगातार चलती"),
        ("இந்நிலையில் மூடப்பட்ட பாலம் நேற்று திறக்கப்பட்டு மக்கள் மகிழ்ந்தனர்.", "பாலம்", "இந்நிலையில் மூடப்பட்ட திறக்கப்பட்டு மகிழ்ந்தனர்"),
        ("പാലം 2019-ലാണ് തകർന്നത്. പാലം നിർമ്മിച്ച കമ്പനി BJP യുടെ ഓഫീസ് സന്ദർശിച്ചു.", "പാലം", "ലാണ് നിർമ്മിച്ച സന്ദർശിച്ചു"),
        ("இங்கிலாந்து அணி நேற்று வந்து விளையாடியது.", "இங்கிலாந்து", "வந்து விளையாடியது"),
        ("સુરતમાં હત્યા કરીને આરોપી ભાગ્યો હતો.", "હત્યા", "કરીને ભાગ્યો"),
        ("కూలిన వంతెన 2019 ల్లో నిర్మించిన కంపెనీ పని చేస్తూ ఉంది.", "వంతెన", "ల్లో కూలిన నిర్మించిన చేస్తూ"),
    ],
)  # fmt: skip
def test_no_verb_connective_or_bare_ending(text, wanted, unwanted):
    found = " ".join(keywords(text, top=50)).split()
    assert wanted in found
    assert not set(found) & set(unwanted.split())


@pytest.mark.parametrize(
    ("text", "twins"),
    [
        ("India won. The Indian side is young, and India is glad.", "India Indian"),
        ("अमेरिका में चुनाव है। अमेरिकी लोग अमेरिका से खुश हैं।", "अमेरिका अमेरिकी"),
        ("કોરિયા સાથે મંત્રણા છે. કોરીયા માટે મંત્રણા છે.", "કોરિયા કોરીયા"),
        ("मोदी की सभा पटना में है। वहां Modi के पोस्टर हैं और मोदी का भाषण है।", "मोदी Modi"),
    ],
)
def test_no_word_twice(text, twins):
    assert len(set(keywords(text)) & set(twins.split())) == 1


def test_a_list_does_not_depend_on_its_batch(samples):
    rng = random.Random(3)
    paragraphs = [each for _, text in samples.values() for each in text.split("\n\n")]
    texts = [*rng.choices(paragraphs, k=40), "", "It is 42.", "x", "..."]
    rng.shuffle(texts)
    alone = [keyphrases(read_batch([text]), 6)[0] for text in texts]
    assert keyphrases(read_batch(texts), 6) == alone
    assert sum(map(bool, alone)) == 41


def test_classes_are_numbered_as_they_are_met():
    rng = np.random.default_rng(0)
    hashes, article = (
        rng.integers(1, 9, 200).astype(np.uint64) << 40,
        np.sort(rng.integers(0, 9, 200)),
    )
    pairs = list(zip(hashes.tolist(), article.tolist(), strict=True))
    met = list(dict.fromkeys(pairs))
    number, first = classes_of(hashes, article)
    assert number.tolist() == list(map(met.index, pairs))
    assert first.tolist() == list(map(pairs.index, met))


def test_a_name_that_repeats_is_whole_though_its_words_also_stand_alone():
    text = (
        "Talks with North Korea failed. North Korea left. The North is angry, and Korea is split."
    )
    assert keywords(text)[0] == "North Korea"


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
