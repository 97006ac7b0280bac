import pytest

from saaransh import split_sentences
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch

LANGS = [language.code for language in languages() if language.script]


def split(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    "trailers",
    [
        (" 🎉🏆", " 😢", "👍🏽"),
        (" ❤️ 🇮🇳", " 👩‍👩‍👧", " :)"),
        ("1", "2,3", "4"),
        ("१४", "१५", "१६-१८"),
        ("¹", "²,³", " ¹²"),
        ("*", "†", "(3)"),
    ],
)
def test_what_trails_an_end_mark_stays_with_its_sentence(samples, lang, trailers):
    plain = split(samples[lang][1])[:4]
    expected = [a + b for a, b in zip(plain, (*trailers, ""), strict=True)]
    assert split(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "case",
    [
        "हमारी टीम फ़ाइनल जीत गई! 🎉🏆 ¦कप्तान के दादा कल गुज़र गए। 😢 ¦सभा शाम को होगी।",
        "It was dug by a queen.1 ¦It was repaired after a flood.2,3 ¦The town drinks from it.",
        "It survived the war.7 ¦Pilgrims still come.",
        "कुआँ रानी ने खुदवाया।¹¦बाढ़ के बाद उसे सुधारा गया।",
        "बड़ा हुआ तो क्या हुआ॥१॥ ¦पंथी को छाया नहीं ॥ २ ॥ ¦फल लागे अति दूर।।३।।",
        # Numbers and signs that open a sentence
        "बस पलट गई।¦5 लोग घायल हुए।¦12 को बचाया गया।",
        "The bus fell.¦Police came.¦12 Indians were hurt.",
        "The bus fell. ¦3 people were hurt.",
        "See Fig.2 The wall is old.",
        "Pack well. ¦✅ Take a coat.",
        "We won!\n¦🎉 The party is at six.",
    ],
)
def test_boundaries(case):
    assert split(case.replace("¦", "")) == [part.strip() for part in case.split("¦")]


def test_a_sentence_with_a_note_number_is_still_finished():
    batch = read_batch(["It was dug by a queen.1 It is deep.[2]\n\nA heading"])
    assert batch.sentence_marked.tolist() == [True, True, False]
