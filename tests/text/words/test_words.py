import random
import unicodedata

import numpy as np
import pytest

from saaransh.arrays import HashIndex, scramble
from saaransh.text.words import characters as kinds
from saaransh.text.words.hashing import read_words


def words_of(text):
    words = read_words([text])
    return [words.characters.text[a:b] for a, b in zip(words.start, words.end, strict=True)]


def hashes_of(text):
    return read_words([text]).hash.tolist()


def test_vowel_signs_stay_in_their_words():
    assert words_of("किसान खेतों में मिर्च उगाते हैं।") == ["किसान", "खेतों", "में", "मिर्च", "उगाते", "हैं"]


def test_no_word_of_any_language_is_shredded(samples):
    for _, text in samples.values():
        plain = [t for t in text.split() if all(unicodedata.category(c)[0] in "LM" for c in t)]
        assert len(plain) > 50
        assert words_of(" ".join(plain)) == plain


@pytest.mark.parametrize(
    ("text", "count", "same", "different"),
    [
        ("গা\u09dcি এল। গাড\u09bcি থামল।", 4, [0, 2], 1),
        ("बच्\u200dचे आए। बच्\u200cचे खेले। बच्चे सोए।", 6, [0, 2, 4], 1),
        ("അവന്\u200d വന്നു. അവൻ ഇരുന്നു. അവന് വിശന്നു.", 6, [0, 2], 4),
        ("हज\u093cार ह\u095bार हार", 3, [0, 1], 2),
        ("\u0a36ਹਿਰ ਸ\u0a3cਹਿਰ ਸਹਿਰ", 3, [0, 1], 2),
        ("ବ\u0b5c ବଡ\u0b3c ବଡ", 3, [0, 1], 2),
        ("க\u0bcaடி க\u0bc6\u0bbeடி கெடி", 3, [0, 1], 2),
        ("ಕ\u0cca ಕ\u0cc6\u0cc2 ಕೆ", 3, [0, 1], 2),
        ("ఫోన్\u200cలో ఫోన్లో ఫోన్", 3, [0, 1], 2),
        ("হঠাৎ হঠাত্\u200d হঠাত", 3, [0, 1], 2),
        ("\u0622م \u0627\u0653م ام", 3, [0, 1], 2),
        ("Café CAFE\u0301 cafe", 3, [0, 1], 2),
        ("७,८५,५०० 785500 ৭৮৫,৫০০ 7855.00", 4, [0, 1, 2], 3),
    ],
)
def test_spellings_of_one_word_compare_equal(text, count, same, different):
    hashes = hashes_of(text)
    assert len(hashes) == count
    assert len({hashes[at] for at in same}) == 1
    assert hashes[different] != hashes[same[0]]


@pytest.mark.parametrize("zero", "0०০੦૦୦௦౦೦൦۰")
def test_an_amount_is_one_word(zero):
    amount = "7,85,500.25".translate({48 + n: ord(zero) + n for n in range(10)})
    assert words_of(f"पुल पर {amount} रुपये लगे।") == ["पुल", "पर", amount, "रुपये", "लगे"]
    assert hashes_of(amount) == hashes_of("785500.25")


def test_normal_forms_give_the_same_words(samples):
    for _, text in [*samples.values(), ("", "Ångström naïve tiếng Việt 한국어 ᾠδή")]:
        nfc, nfd = (hashes_of(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
        assert nfc == nfd


def slow_hash(word):
    normal = "".join(
        str(unicodedata.decimal(c))
        if c.isdecimal()
        else unicodedata.normalize("NFKD", c).casefold()
        for c in word
    ).translate(kinds.same_letters())
    total = sum(ord(c) * kinds.HASH_BASE**at for at, c in enumerate(normal)) % 2**64
    return int(scramble(np.array([total], np.uint64))[0])


def test_hashes_match_the_slow_polynomial():
    rng = random.Random(0)
    words = [
        "".join(rng.choices("aZéßﬁ7७कि्\u095bো\u09dcொൻی", k=rng.randint(1, 12))) for _ in range(500)
    ]
    assert hashes_of(" ; ".join(words)) == [slow_hash(word) for word in words]


def test_a_hash_is_the_same_anywhere_in_a_long_text():
    line = "അവന്\u200d ﷺ Café हज़ार ७,८५,५०० ab "
    assert hashes_of(line * 9000) == hashes_of(line) * 9000


@pytest.mark.parametrize("count", [0, 5, 3000])
def test_the_index_finds_what_a_dictionary_finds(count):
    rng = np.random.default_rng(count)
    pool = rng.integers(0, 2**64, 2000, np.uint64)
    listed, wanted = np.unique(pool[:1000]), rng.choice(pool, count)
    row = {value: at for at, value in enumerate(listed.tolist())}
    assert HashIndex(listed).find(wanted).tolist() == [row.get(v, 1000) for v in wanted.tolist()]
