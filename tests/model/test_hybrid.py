"""With the real default encoder, which the first run downloads."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from methods.made_up import chosen

from saaransh import ModelError, split_sentences, summarize, summarize_many
from saaransh.model.encoder import DEFAULT_ENCODER, Encoder, load_encoder
from saaransh.model.storage import load_model
from saaransh.text.languages import language_number

pytest.importorskip("sentence_transformers")

SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TAMIL = (
    "மாவட்டத்தில் புதிய பாலம் நேற்று திறக்கப்பட்டது. பாலம் கட்ட இரண்டு ஆண்டுகள் ஆயின. "
    "பள்ளி மாணவர்களுக்கு இலவச புத்தகங்கள் வழங்கப்பட்டன. கனமழையால் நெல் பயிர்கள் சேதமடைந்தன."
)


def test_the_same_summary_alone_and_in_a_batch(samples):
    titles, texts = zip(*(samples[lang] for lang in ("hi", "ta", "en")), strict=True)
    together = list(summarize_many(texts, titles=titles, method="hybrid", words=50, jobs=2))
    load_encoder(DEFAULT_ENCODER).known.clear()
    for title, text, summary in zip(titles, texts, together, strict=True):
        assert summarize(text, title=title, method="hybrid", words=50).text == summary.text
        assert 0 < len(summary.text.split()) <= 50


@pytest.mark.parametrize(
    ("query", "answer"), [("Were crops damaged by rain?", 3), ("free books for students", 2)]
)
def test_an_english_query_works_on_a_tamil_article(query, answer):
    summary = summarize(TAMIL, method="hybrid", query=query, sentences=1)
    assert (chosen(summary), summary.query_matched) == ([answer], True)


def test_an_unrelated_query_gives_the_plain_summary():
    summary = summarize(TAMIL, method="hybrid", query="quantum chess tournament", sentences=2)
    assert summary.query_matched is False
    assert summary.text == summarize(TAMIL, method="hybrid", sentences=2).text


def test_a_translation_counts_as_a_repeat():
    text = "A new bridge was opened in the district yesterday. " + TAMIL
    assert not {0, 1} <= set(chosen(summarize(text, method="hybrid", sentences=4)))


def test_a_lone_surrogate_is_passed_over():
    summary = summarize(TAMIL + " \ud83d", title="\ud83d", query="crops \udc00", method="hybrid")
    assert summary.query_matched


NEWS = (
    "The council approved a new bridge over the river. Heavy rain damaged the paddy crop. "
    "A new bridge across the river was approved by the council. "
    "The home team won the final by six wickets. Petrol prices rose by two rupees a litre."
)


def test_an_encoder_whose_cosines_are_all_high_has_its_own_levels():
    options = {"method": "hybrid", "encoder": "intfloat/e5-small-v2"}
    assert chosen(summarize(NEWS, query="fuel cost", sentences=1, **options)) == [4]
    assert summarize(NEWS, query="quantum chess", **options).query_matched is False
    encoder = load_encoder(options["encoder"])
    vectors = encoder([sentence.text for sentence in split_sentences(NEWS)])
    repeat = encoder.levels(np.array([language_number("en")])).repeat
    assert np.argwhere(np.triu(vectors @ vectors.T, 1) >= repeat).tolist() == [[0, 2]]
    assert "query: fuel cost" in encoder.known
    # It knows no Tamil, so only words can match.
    assert summarize(TAMIL, query="சதுரங்க விளையாட்டு", **options).query_matched is False
    assert chosen(summarize(TAMIL, query="புத்தகங்கள்", sentences=1, **options)) == [2]


def test_a_model_that_auto_model_cached_gets_its_other_files(monkeypatch, tmp_path):
    import huggingface_hub
    import transformers

    name = "sentence-transformers/all-MiniLM-L6-v2"
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    transformers.AutoModel.from_pretrained(name, cache_dir=tmp_path)
    assert not list(tmp_path.rglob("tokenizer.json"))
    assert Encoder(name).cosines("heavy rain", ["a cricket match"]) < 0.5
    assert list(tmp_path.rglob("modules.json"))


def test_a_folder_with_no_tokenizer_is_refused(tmp_path):
    whole, part = Path(__file__).parents[1] / "stored" / "encoder", tmp_path / "part"
    shutil.copytree(whole, part, ignore=shutil.ignore_patterns("tokenizer*"))
    with pytest.raises(ModelError, match="part"):
        Encoder(str(part))


def test_train_fits_the_model_to_another_encoder(run, labelled, tmp_path):
    done = run("train", labelled(50), "-o", "m.npz", "--encoder", SMALL_ENCODER)
    assert "shipped hybrid" in done.stdout
    assert load_model(tmp_path / "m.npz").encoder == SMALL_ENCODER
    assert (
        len(chosen(summarize(TAMIL, method="hybrid", model=tmp_path / "m.npz", sentences=2))) == 2
    )


def test_no_network_and_no_cached_model_gets_one_line(run, tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = run("summarize", "--method", "hybrid", stdin=TAMIL, env=offline)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Connect to the network once" in done.stderr
