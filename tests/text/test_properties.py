import random
import tracemalloc

import pytest

from saaransh.text.sentences import read_batch

PIECES = [
    *".?!।|۔…,:\"'“”‘’()[]{};=</@&-•*\x00\x1c\x85\t\xa0\u200b\u200c\u200d\ufeff\ud800\udfff\u0301😀",
    *[" "] * 14,
    *[". ", "। ", "\n", "\r\n", "\n\n"] * 3,
    *["The", "river", "said", "Dr", "U.S", "1", "2.5", "है", "डॉ", "कहा", "ने", "दिल्ली", "ਸੀ", "என்று"]
    * 2,
    *[
        "ALSO READ",
        "also read:",
        "ये भी पढ़ें",
        "File photo",
        "(PTI)",
        "Watch:",
        "Follow @a",
        "click here",
        "Bihar News: ",
        "ब्यूरो, ",
        "Updated June 5",
        "By Asha Rao",
        "नमस्कार दोस्तों",
        "like and subscribe",
        "Ltd",
        "No",
        "¹",
    ],
    *[
        "var x = 1;",
        "/*",
        "*/",
        "<p>",
        "&amp;",
        "&quot;",
        "riverThe dam is full now",
        "End of Twitter post",
        "www.a.in/b",
        "pic.twitter.com/a",
        "(@a) May 3, 2022",
    ],
]


def random_texts(seed):
    rng = random.Random(seed)
    return [
        "".join(
            rng.choice(PIECES) if rng.random() < 0.97 else chr(rng.randrange(0x110000))
            for _ in range(rng.choice([0, 1, 2, 4, 8, 30, 120]))
        )
        for _ in range(100)
    ]


def describe(texts):
    """For each text: its language, and the (start, end, words, is debris) of its sentences."""
    batch = read_batch(texts)
    shift = batch.reading.words.characters.text_start[batch.sentence_article]
    columns = batch.sentence_start - shift, batch.sentence_end - shift
    rows = list(zip(*columns, batch.sentence_words, batch.sentence_debris, strict=True))
    offsets = batch.article_sentence
    return [
        (language, rows[offsets[at] : offsets[at + 1]])
        for at, language in enumerate(batch.article_language)
    ]


@pytest.mark.parametrize("seed", range(20))
def test_sentences_cover_each_visible_character_once_alone_or_in_a_batch(seed):
    texts = random_texts(seed)
    for text, (language, rows) in zip(texts, describe(texts), strict=True):
        done = 0
        for start, end, _, _ in rows:
            assert done <= start < end <= len(text)
            assert not text[done:start].strip()
            assert text[start:end] == text[start:end].strip()
            done = end
        assert not text[done:].strip()
        assert describe([text]) == [(language, rows)], repr(text)


@pytest.mark.parametrize(
    "text", ["ফাইল ফটো 2,3 পড়ুন ", "ஷேர் செய்யுங்கள்2,3 :  ", "•है। वह आया।", "कहा ने ये भी पढ़ें\nहै @a1.{”"]
)
def test_a_neighbour_changes_nothing(text):
    assert describe([text, "ए. बी\nसी"])[0] == describe([text])[0]


@pytest.mark.parametrize(
    "unit",
    [
        "शब्द ",
        ".",
        ". ",
        "a",
        '"',
        '." ',
        "{",
        "}",
        "/",
        "=",
        "@",
        "\n",
        "a\n",
        "ALSO READ ",
        "(PTI",
        "rainBoats ",
        "&quot;",
        "\u200d",
        "ﷺ",
    ],
)
def test_hard_shapes_take_memory_in_step_with_their_size(unit):
    text = unit * (40_000 // len(unit)) + " end"
    read_batch([text[:100]])
    tracemalloc.start()
    batch = read_batch([text])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert batch.sentence_texts(batch.article_sentence[1:] - 1)[0].endswith("end")
    assert peak < 500 * len(text)
