import textwrap
from statistics import mean

import numpy as np
import pytest

from saaransh import split_sentences, summarize, summarize_many
from saaransh.text.splitting import pauses
from saaransh.text.words.hashing import read_words

TRANSCRIPT = "नमस्कार दोस्तों स्वागत है आपका हमारे चैनल पर अगर आप चैनल पर नए हैं तो सब्सक्राइब कर लीजिए और बेल आइकन दबा दीजिए तो दोस्तों आज हम बात करने वाले हैं एक बहुत ही जरूरी योजना के बारे में बहुत सारे लोगों ने कमेंट करके पूछा था तो वीडियो को आखिर तक जरूर देखिएगा और अपने दोस्तों के साथ शेयर भी कर दीजिएगा तो चलिए बिना देर किए शुरू करते हैं देखिए पीएम किसान योजना में सरकार हर साल छह हजार रुपये देती है यह पैसा तीन किस्तों में सीधे बैंक खाते में आता है अगली किस्त के लिए ई केवाईसी कराना जरूरी है ई केवाईसी की आखिरी तारीख इकतीस जनवरी है जिन किसानों की ई केवाईसी नहीं होगी उनकी किस्त रुक जाएगी आप नजदीकी सीएससी सेंटर पर जाकर ई केवाईसी करा सकते हैं तो आज के लिए इतना ही धन्यवाद"
DEADLINE = "ई केवाईसी की आखिरी तारीख इकतीस जनवरी है"


def split(text):
    return [" ".join(sentence.text.split()) for sentence in split_sentences(text)]


def test_a_query_finds_its_sentence_in_a_transcript():
    assert DEADLINE in split(TRANSCRIPT)
    assert DEADLINE in summarize(TRANSCRIPT, query="आखिरी तारीख", words=30).text


@pytest.mark.parametrize(
    "saved", [TRANSCRIPT + "।", textwrap.fill(TRANSCRIPT, 42), textwrap.fill(TRANSCRIPT, 80)]
)
def test_a_last_mark_or_wrapping_changes_nothing(saved):
    assert split(saved)[:7] == split(TRANSCRIPT)[:7]


def test_each_language_is_cut_and_the_batch_does_not_matter(samples):
    from sentences import errors_and_f1, without_punctuation

    gold = [list(map(without_punctuation, split(text))) for _, text in samples.values()]
    texts = [" ".join(each) for each in gold]
    together = [[s.text for s in each.sentences] for each in summarize_many(texts, method="lead")]
    for lang, text, found, right in zip(samples, texts, together, gold, strict=True):
        assert found == [sentence.text for sentence in split_sentences(text)]
        assert errors_and_f1([found], [right])[1] > (40 if lang == "en" else 65), lang


LONG = "समिति ने कहा है कि जिन गाँवों में पानी की कमी है, वहाँ टैंकर भेजे जाएँगे और जहाँ सड़क टूटी है, वहाँ मरम्मत होगी"


@pytest.mark.parametrize(
    "lines",
    [
        [", ".join([LONG] * 12) + "।"],
        [f"{LONG}, {LONG}"],
        [" ".join([LONG.replace(",", "")] * 3) + "।"],
        [
            "the tenant shall keep the house and the garden in good repair during the term of the lease and shall not let any part of it to another person without the written consent of the owner"
        ],
        ["चावल गेहूँ दाल चीनी नमक तेल हल्दी मिर्च धनिया जीरा " * 5 + "आलू"],
        [
            "नदी बहती है धीरे धीरे गाँव के उस पार",
            "चाँद उतरता है पानी में लेकर अपना प्यार",
            "नाव खड़ी है घाट किनारे माँझी है लाचार",
            "रात कहती है सो जा राही दूर बहुत है द्वार",
            "दीप जलता है मंदिर में गूँजे मन का तार",
            "भोर आएगी फिर से लेकर किरणों का उपहार",
        ],
        [f"ज़िले के गाँव संख्या {n} में पानी की नई टंकी बन गई है" for n in range(12)],
    ],
    ids=["long", "open", "no commas", "English", "words", "poem", "list"],
)
def test_what_is_not_speech_is_not_chopped(lines):
    assert split("\n".join(lines)) == lines


def test_blocks_do_not_show(monkeypatch):
    words = read_words([TRANSCRIPT])
    whole = pauses.end_chances(words, 0, len(words.start))
    monkeypatch.setattr(pauses, "_BLOCK", 25)
    assert np.allclose(pauses.end_chances(words, 0, len(words.start)), whole, atol=1e-4)


def test_the_floor_on_ntrex(corpus):
    from sentences import gold_documents, unpunctuated_f1

    f1 = {lang: unpunctuated_f1(documents) for lang, documents in gold_documents().items()}
    assert f1.pop("en") > 52
    assert mean(f1.values()) > 73.5
