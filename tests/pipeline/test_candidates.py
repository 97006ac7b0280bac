import pytest

from saaransh import split_sentences, summarize, summarize_documents, summarize_many
from saaransh.pipeline.inputs import ALL_DROPPED

DIFFERENT = [
    ("-5%", "5%"),
    ("−5", "+5"),
    ("$500", "₹500"),
    ("-₹5", "₹5"),
    ("5%", "5"),
    ("< 5", "> 5"),
    ("4/5", "4-5"),
    ("-5, 5", "5, -5"),
    ("5°", "5"),
]


@pytest.mark.parametrize("method", ["coverage", "lead"])
@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_signs_tell_sentences_apart(samples, method, one, other):
    for _, text in samples.values():
        sentence = split_sentences(text)[0].text
        both = " ".join(sentence.replace(" ", f" {each} ", 1) for each in (one, other))
        assert summarize(both, ratio=1.0, method=method).text == " ".join(both.split())


@pytest.mark.parametrize("again", ['"growth was 5%"!', "► Growth was ५%", "Growth, was 5 %."])
def test_mere_punctuation_does_not(again):
    assert summarize(f"Growth was 5%.\n\n{again}", ratio=1.0).text == "Growth was 5%."


def test_a_question_is_not_its_answer():
    assert summarize("वह जीत गया? वह जीत गया।", ratio=1.0, method="lead").text.count("जीत") == 2


def test_a_dropped_sentence_never_comes_back(samples, run):
    for _, text in samples.values():
        first, second = (sentence.text for sentence in split_sentences(text)[:2])
        drop = [first.split()[1], second.split()[1]]
        both = f"{first} {second}\n\nALSO READ: Dam gates opened"
        for summary in (
            summarize(both, drop=drop),
            summarize_documents([first, second], drop=drop),
            *summarize_many([both], drop=drop),
        ):
            assert (summary.text, summary.error) == ("", ALL_DROPPED)
    done = run("summarize", "--drop", "dam", stdin="The dam is full. The dam is old.")
    assert (done.stdout.strip(), done.stderr.strip()) == ("", ALL_DROPPED)
