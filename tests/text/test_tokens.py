import random

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from saaransh import ModelError, OptionError, compress, summarize, summarize_many
from saaransh.files.documents import parse_document
from saaransh.files.documents.summaries import outline
from saaransh.methods import METHODS
from saaransh.text.tokens import counter, fingerprint

TEXT = "Nila opened a bakery. The bakery sells millet bread. It closes at noon."


def lengths(texts):
    return list(map(len, texts))


@pytest.fixture(scope="module")
def trained(samples, tmp_path_factory):
    """A small byte-level tokenizer that pads and truncates, and one that counts as it truly would."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=900, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator([text for _, text in samples.values()], trainer)
    plain, path = Tokenizer.from_str(tokenizer.to_str()), tmp_path_factory.mktemp("tokens")
    tokenizer.enable_truncation(8)
    tokenizer.enable_padding(length=8)
    tokenizer.save(str(path / "tokenizer.json"))
    return path / "tokenizer.json", lambda text: len(plain.encode(text).ids)


@pytest.mark.parametrize("method", [name for name, each in METHODS.items() if not each.neural])
def test_the_cap_is_kept_and_used(method, trained, samples):
    (path, count), texts = trained, [text for _, text in samples.values()]
    for cap in (4, 30, 400):
        found = summarize_many(texts, method=method, tokens=cap, tokenizer=path)
        counts = [count(each.text) for each in found]
        assert 0 < min(counts) <= max(counts) <= cap
    assert sum(counts) > 0.75 * 400 * len(texts)


def test_the_cap_holds_for_counts_that_do_not_add_up(trained, samples):
    chance, texts = random.Random(1), [text for _, text in samples.values()]
    for count in (trained[1], lambda text: 2 + len(text) ** 2 // 400 + 3 * text.count("\n")):
        for _ in range(20):
            passages, cap = chance.sample(texts, 3), chance.randint(5, 400)
            query = " ".join(chance.choice(text.split()) for text in passages)
            options = {"tokens": cap, "tokenizer": lambda some, f=count: list(map(f, some))}
            parts = [each.text for each in compress(passages, query, **options) if each.text]
            brief = outline(parse_document("\n\n".join(passages).encode(), "a.txt"), **options)
            results = " ".join(parts), "\n\n".join(parts), brief.to_dict()["text"]
            assert max(map(count, results)) <= cap
            assert count(summarize(passages[0], query=query, **options).text) <= cap


def test_a_function_that_counts_characters_gives_what_chars_does():
    for cap in range(1, len(TEXT) + 2):
        assert summarize(TEXT, tokens=cap, tokenizer=lengths) == summarize(TEXT, chars=cap)


def test_a_function_works_with_several_jobs(monkeypatch):
    monkeypatch.setattr("saaransh.pipeline.inputs._BATCH_ARTICLES", 1)
    found = summarize_many([TEXT] * 2, tokens=30, tokenizer=lambda texts: lengths(texts), jobs=2)
    assert list(found) == [summarize(TEXT, chars=30)] * 2


def test_a_folder_is_its_file_and_a_lone_surrogate_is_counted(trained):
    assert fingerprint(trained[0].parent) == fingerprint(trained[0]) != fingerprint(lengths)
    assert counter(trained[0])(["\ud83d"])[0] > 0


def test_a_cap_too_small_for_a_letter_says_so():
    summary = summarize(TEXT, tokens=1, tokenizer=lambda texts: [3 * len(each) for each in texts])
    assert (summary.text, summary.error) == (
        "",
        "Not even one letter fits in so few tokens. Allow more.",
    )


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"tokens": 5}, OptionError, "needs a tokenizer"),
        ({"tokenizer": lengths}, OptionError, "Give tokens too"),
        ({"tokens": 5, "words": 5, "tokenizer": lengths}, OptionError, "Give only one"),
        ({"tokens": 5, "tokenizer": 7}, OptionError, "not int"),
        ({"tokens": 5, "tokenizer": len}, OptionError, "a whole number for each"),
        ({"tokens": 5, "tokenizer": str.split}, OptionError, "list of texts"),
        ({"tokens": 5, "tokenizer": "gone.json"}, ModelError, "does not exist"),
        ({"tokens": 5, "tokenizer": __file__}, ModelError, "cannot be read as a tokenizer"),
        ({"tokens": 5, "tokenizer": "no name at all"}, ModelError, "Unknown tokenizer"),
    ],
)
def test_bad_options_get_one_line(options, error, cause):
    with pytest.raises(error, match=cause) as caught:
        summarize(TEXT, **options)
    assert "\n" not in str(caught.value)
