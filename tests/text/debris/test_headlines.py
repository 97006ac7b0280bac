"""The story's own words survive beside links and the headlines of other stories."""

import pytest

from saaransh import summarize
from saaransh.text.languages import language_number, languages
from saaransh.text.sentences import read_batch

LANGS = [language.code for language in languages() if language.script]


def prose(text):
    batch = read_batch([text])
    return batch.sentence_texts((~batch.sentence_debris).nonzero()[0])


@pytest.fixture(params=LANGS)
def story(request, samples):
    """A language's first lead-in, a headline, and three sentences."""
    title, text = samples[request.param]
    lead_in = languages()[language_number(request.param)].lead_ins.splitlines()[0].capitalize()
    return lead_in, title, prose(text)[:3]


@pytest.mark.parametrize(
    "link",
    ["www.pmkisan.gov.in", "https://a.gov.in/Apply.Now.aspx?ID=4", "www.91Seva.In/x", "a.b@nic.in"],
)
def test_a_sentence_that_mentions_a_link_is_a_sentence(story, link):
    first, second, third = story[2]
    second = second.replace(" ", f" {link} ", 1)
    assert prose(f"{first} {second} {third}") == [first, second, third]


@pytest.mark.parametrize("line", ["https://a.gov.in/b", "Website: www.a.gov.in", "asha@nic.in"])
def test_a_link_alone_is_debris(story, line):
    first, second, _ = story[2]
    assert prose(f"{first}\n\n{line}\n\n{second}") == [first, second]


@pytest.mark.parametrize(
    "sentence",
    ["www.mylpg.in पर जाकर आवेदन करें।", "Apply at www.a.gov.in.", "Write to asha@nic.in by Friday."],
)
def test_a_link_may_open_or_close_a_sentence(sentence):
    assert prose(f"{sentence} It rained later.") == [sentence, "It rained later."]


@pytest.mark.parametrize("seam", ["\n", "  ", "\xa0"])
def test_debris_ends_where_the_headline_ends(story, seam):
    lead_in, title, (first, second, third) = story
    assert prose(f"{first}\n\n{lead_in}: {title}{seam}{second} {third}") == [first, second, third]


@pytest.mark.parametrize("seam", [" ", ""])
def test_in_doubt_the_prose_stays(story, seam):
    lead_in, title, (second, first, third) = story
    kept = prose(f"{first} {lead_in}: {title}{seam}{second} {third}")
    assert kept[0] == first
    assert kept[-2].endswith(second)
    assert lead_in not in " ".join(kept)


def test_words_that_ran_together_are_a_seam():
    first, second = "नदी का पानी बढ़ गया।", "उन्होंने बताया कि राहत का काम जारी है।"
    text = f"{first}ये भी पढ़ें: बाँध के दस फाटक खुले, गाँवों में दहशत{second}सब सुरक्षित हैं।"
    assert prose(text) == [first, second, "सब सुरक्षित हैं।"]


def test_the_default_avoids_a_sentence_that_may_hold_a_headline(samples):
    first, second, *rest = prose(samples["gu"][1])
    headline = "સોનાના ભાવમાં મોટો ઘટાડો, ખરીદદારોમાં આનંદ"
    text = " ".join([f"આ પણ વાંચો: {headline} {first}", second, *rest])
    assert headline not in summarize(text, sentences=2).text
    assert first in summarize(text, ratio=1.0).text


def test_a_caption_in_brackets_takes_no_prose_with_it():
    assert prose("Asha Rao (file photo) opened the dam.") == [
        "Asha Rao (file photo) opened the dam."
    ]
    assert prose("बाँध पर भीड़ (फाइल फोटो) पुलिस ने रास्ता बंद किया।")[-1] == "पुलिस ने रास्ता बंद किया।"
