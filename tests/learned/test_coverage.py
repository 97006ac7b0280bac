import random
from collections import Counter

import numpy as np
import pytest
from methods import made_up
from methods.made_up import chosen, text_of

from saaransh import summarize, summarize_documents, summarize_many
from saaransh.engine import prepare_job
from saaransh.learned.evidence import gather_evidence
from saaransh.learned.ledger import PAIR_WEIGHT, Ledger
from saaransh.learned.network import Network
from saaransh.learned.storage import model_for
from saaransh.text.batch import read_batch

LENGTHS = [{"words": words} for words in range(14, 70, 5)] + [{"sentences": n} for n in (1, 2, 3)]
BRIDGE = (
    "A new bridge over the river opened to traffic on Monday in the hill district. "
    "The bridge cuts the trip from the villages to the district market by two hours. "
    "Farmers in the villages expect better prices for fruit at the market. "
    "Work on the approach road will go on until June. "
)


def evidence_of(text, **options):
    job, _ = prepare_job(read_batch([text]), [""], {"method": "coverage", **options})
    return gather_evidence(job)


def test_it_is_the_default():
    assert summarize(BRIDGE).method == "coverage"


@pytest.mark.parametrize(
    ("leaning", "rest"),
    [
        ("He said the new bridge over the river helps the villages and the market. ", BRIDGE),
        ('"The new bridge helps the villages reach the market," she said. ', BRIDGE),
        (
            "लेकिन नए पुल से गाँव के किसान बाज़ार जल्दी पहुँचेंगे। ",
            "गाँव में नया पुल सोमवार को खुला। किसान बाज़ार में फल बेचते हैं। पुल की सड़क जून तक बनेगी। मेला रविवार को लगेगा।",
        ),
        (
            "இதனால் கிராம விவசாயிகள் புதிய பாலம் வழியாக சந்தைக்கு செல்லலாம். ",
            "புதிய பாலம் நேற்று திறக்கப்பட்டது. விவசாயிகள் சந்தைக்கு பழம் கொண்டு செல்கின்றனர். சாலைப் பணி தொடர்கிறது. திருவிழா நாளை நடக்கும்.",
        ),
    ],
)
def test_a_summary_does_not_open_on_a_leaning_sentence(leaning, rest):
    for length in LENGTHS:
        assert 0 not in chosen(summarize(leaning + rest, **length))


def test_he_said_keeps_the_sentence_that_names_him():
    text = (
        BRIDGE
        + "A trader was less sure. He said the new bridge over the river would not help farmers in the hill district."
    )
    for words in range(20, 75, 3):
        picked = chosen(summarize(text, words=words))
        assert 5 not in picked or 4 in picked


@pytest.mark.parametrize(("opener", "closer"), ['""', "“”", "‘’", "''", ("''", "''")])
def test_a_quotation_is_taken_whole_or_not_at_all(opener, closer):
    quotation = f"The collector said, {opener}The new bridge brings the market near. Villages will grow. Nobody waits for a boat now.{closer} "
    taken = set()
    for length in [*LENGTHS, {"words": 200}]:
        picked = set(chosen(summarize(quotation + BRIDGE, **length))) & {0, 1, 2}
        taken.add(len(picked))
    assert taken == {0, 3}


@pytest.mark.parametrize(
    "sentence",
    ["The farmers' union didn't object.", "ફિલ્મ 'નદી'નું ગીત આવ્યું.", "It's called ‘Setu’ now."],
)
def test_apostrophes_and_quoted_names_open_no_quotation(sentence):
    passages = evidence_of(f"{sentence} {BRIDGE} The traders' shops are 'ready'.").passages
    assert passages.job.batch.sentences == 6
    assert not passages.passage_broken.any()


def test_nothing_is_said_twice():
    text = "On Monday a new bridge over the river opened to traffic in the hill district. " + BRIDGE
    for length in [*LENGTHS, {"words": 200}]:
        assert not {0, 1} <= set(chosen(summarize(text, **length)))


def test_captions_and_bylines_are_left_out():
    text = (
        "The new bridge over the river in the hill district\n\nBy our staff reporter\n\n" + BRIDGE
    )
    for length in [*LENGTHS, {"words": 200}]:
        assert min(chosen(summarize(text, **length))) >= 2


def test_a_sentence_with_html_entities_is_left_out():
    text = "The &quot;Setu&quot; bridge cuts the trip from the villages to the market. " + BRIDGE
    assert 0 not in chosen(summarize(text, words=200))


def test_a_title_draws_the_summary_to_its_subject():
    title = "Work on approach road will go on until June"
    plain, titled = (summarize(BRIDGE, title=each).sentences[3].score for each in (None, title))
    assert titled > 1.1 * plain


def test_a_title_that_shares_no_word_changes_nothing():
    assert summarize(BRIDGE, title="Untitled 17") == summarize(BRIDGE)


def test_layout_changes_nothing(samples):
    for _, text in samples.values():
        assert summarize(text).text == summarize("  ".join(text.split())).text


def test_summaries_grow_with_the_cap(samples):
    for _, text in samples.values():
        lengths = [len(summarize(text, words=words).text.split()) for words in (25, 50, 100, 200)]
        assert lengths == sorted(lengths)


def test_a_long_text_is_drawn_on_from_end_to_end():
    summary = summarize(text_of(made_up.sentences(1, 3000, vocabulary=4000)), sentences=20)
    assert {index // 1000 for index in chosen(summary)} == {0, 1, 2}


def test_what_documents_share_is_said_once():
    other = "Schools in the plains close early this week. Heat is the cause. " + BRIDGE.replace(
        "on Monday", "this Monday"
    )
    summary = summarize_documents({"empty": "", "first": BRIDGE, "second": other}, words=60)
    assert summary.text.count("opened to traffic") == 1
    assert {each.source for each in summary.sentences if each.selected} == {"first", "second"}
    assert summary.sentences[0].text.startswith("A new bridge")


def test_words_in_another_order_are_another_sentence():
    assert chosen(summarize("Otters chase crabs. Crabs chase otters.", ratio=1.0)) == [0, 1]


def test_expected_matches_equal_a_plain_count():
    """The ledger's running totals, against adding up each term's chance."""
    for seed in range(10):
        evidence = evidence_of(text_of(made_up.sentences(seed, 12, vocabulary=40)), words=500)
        chances = model_for({"method": "coverage"}).chances(evidence)
        batch, ledger, matched = evidence.batch, Ledger(evidence, chances, 2), 0
        words, pairs = Counter(), set()
        for sentence in random.Random(seed).sample(range(batch.sentences), 5):
            matched += ledger.matches()[batch.sentences + sentence]
            ledger.cover(np.arange(2 * batch.sentences) == batch.sentences + sentence)
            first, end = batch.sentence_word[sentence : sentence + 2]
            words.update(evidence.words.word_term[first:end].tolist())
            pairs.update(evidence.pairs.word_term[first : end - 1].tolist())
        expected = PAIR_WEIGHT * sum(chances.pair[pair] for pair in pairs) + sum(
            chances.word[word] * chances.word_again[word] ** k
            for word, count in words.items()
            for k in range(count)
        )
        assert matched == pytest.approx(expected, rel=1e-5)


def test_a_network_is_exact_whatever_the_order_of_its_sums():
    rng = np.random.default_rng(0)
    weights, biases = (
        [rng.normal(size=(30, 16)), rng.normal(size=(16, 2))],
        [np.ones(16), np.ones(2)],
    )
    network, features = Network.rounded(weights, biases, np.zeros(30)), rng.normal(size=(30, 301))
    found = network(features.astype(np.float32))
    units = features.astype(np.float32).astype(np.float64) * 64
    for depth, layer in enumerate(network.layers):
        units = (
            layer[:, :-1].astype(np.float64) @ np.rint(units.clip(0) if depth else units)
            + layer[:, -1:]
        )
    assert (found == units / 64).all()
    plain = (features.T @ weights[0] + 1).clip(0) @ weights[1] + 1
    assert pytest.approx(plain, abs=0.5) == found.T


def test_no_debris_in_any_ilsum_summary(corpus):
    from readability import faults

    found = Counter(
        kind
        for each in summarize_many(corpus.ilsum_articles())
        for kind, seen in faults(each).items()
        if seen
    )
    assert found["Debris"] == 0
    assert max(found.values(), default=0) < 0.02 * 2072


def test_quality_floor(corpus):
    """On the fixed tenth, which the shipped model never trains on."""
    import folds
    from quality import held_out_scores

    scores = held_out_scores(folds.labelled_sets())
    assert (folds.geometric_mean(ours / lead for _, ours, lead in scores.values()) > 1).all()
    for source in ("ilsum", "inshorts", "xlsum"):
        _, ours, lead = scores[source]
        assert ours[0] > lead[0] - 1
