import random
import re
from collections import Counter

import numpy as np
import pytest
from methods import made_up
from methods.made_up import chosen, text_of

from saaransh import summarize, summarize_documents, summarize_many
from saaransh.model.features.evidence import gather_evidence
from saaransh.model.ledger import PAIR_WEIGHT, Ledger
from saaransh.model.network import Network
from saaransh.model.storage import model_for
from saaransh.pipeline.engine import prepare_task
from saaransh.text.sentences import read_batch

LENGTHS = [{"words": words} for words in range(14, 70, 5)] + [{"sentences": n} for n in (1, 2, 3)]
FLOORS = {
    "All sets": 1.12,
    "News": 1.08,
    "Law": 1.08,
    "Science": 1.18,
    "Meetings": 1.2,
    "Wikipedia": 1.1,
    "Stories, textbooks and others": 1.01,
}
ILSUM_FLOOR = 109
BRIDGE = (
    "A new bridge over the river opened to traffic on Monday in the hill district. "
    "The bridge cuts the trip from the villages to the district market by two hours. "
    "Farmers in the villages expect better prices for fruit at the market. "
    "Work on the approach road will go on until June. "
)


def evidence_of(text, **options):
    task, _ = prepare_task(read_batch([text]), [""], {"method": "coverage", **options})
    return gather_evidence(task)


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
    assert passages.task.batch.sentences == 6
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


@pytest.mark.parametrize(
    ("story", "filler"),
    [
        (
            "He was born in a small village by the sea. He learned to fish from his father. He left for the city at sixteen. He saved enough to buy a boat.",
            "It was blue.",
        ),
        ("Larsen &amp; Toubro won the Rs 900 crore metro contract on Monday.", "It rained."),
        ("मुख्यमंत्री ने सोमवार को &quot;हर घर जल&quot; योजना की शुरुआत सभी ज़िलों में की।", "मौसम साफ़ था।"),
    ],
)
def test_the_rules_never_keep_filler_in_place_of_the_story(story, filler):
    assert 0 in chosen(summarize(f"{story} {filler}"))


def test_a_headline_in_the_text_serves_as_its_title(samples):
    for title, text in samples.values():
        for length in ({"words": 30}, {"sentences": 1}):
            pasted = summarize(f"{title}\n\n{text}", **length)
            assert pasted.text == summarize(text, title=title, **length).text


def test_a_bare_quotation_or_question_does_not_stand_alone():
    text = f'Why a new bridge? {BRIDGE}"The new bridge brings the villages to the district market."'
    for length in LENGTHS:
        picked = chosen(summarize(text, **length))
        assert 0 not in picked
        assert 5 not in picked or 4 in picked


def test_a_long_text_keeps_an_opening_that_names_its_subject():
    rest = text_of(made_up.sentences(2, 130, vocabulary=4000))
    for rank, word in enumerate(("bridge", "river", "traffic", "district"), 1):
        rest = rest.replace(f"word{rank}x", word)
    assert 0 in chosen(summarize(BRIDGE + rest))


def test_a_question_on_a_long_text_gets_only_answers():
    filler = [text_of(made_up.sentences(seed, 200, vocabulary=4000)) for seed in (3, 4)]
    answer = "The Kosi dam will cost 900 crore rupees. Work on the dam is to finish by 2029."
    text = f"Loans cost more now than they did. Tickets cost ten rupees. {filler[0]} {answer} {filler[1]}"
    assert (
        summarize(text, query="When will work on the Kosi dam finish, and at what cost?").text
        == answer
    )


def test_an_answer_that_does_not_fit_is_cut():
    summary = summarize(BRIDGE, query="traffic", words=12)
    assert (summary.query_matched, summary.truncated) == (True, True)
    assert "opened to traffic on Monday" in summary.text


def test_several_documents_open_with_the_news():
    documents = [
        "A fire destroyed forty shops in Indore on Sunday night. No one was hurt. An inquiry has been ordered.",
        "Forty shops were gutted in a fire in Indore on Sunday night, police said. Nobody was injured. Traders want compensation.",
    ]
    for words in range(15, 45, 5):
        assert "fire" in summarize_documents(documents, words=words).text.partition(".")[0]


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
    rng, names = np.random.default_rng(0), list(map(str, range(30)))
    weights, biases = (
        [rng.normal(size=(30, 16)), rng.normal(size=(16, 2))],
        [np.ones(16), np.ones(2)],
    )
    network, features = (
        Network.rounded(names, weights, biases, np.zeros(30)),
        rng.normal(size=(30, 301)),
    )
    found = network(dict(zip(names, features, strict=True)))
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

    summaries = list(summarize_many(corpus.ilsum_articles()))
    for each in summaries:  # a site that a sentence mentions is no debris
        each.text = re.sub(r"(?<=\S )(?:https?://|www\.)(?=\S+ \S)", "", each.text)
    found = Counter(kind for each in summaries for kind, seen in faults(each).items() if seen)
    assert found["Debris"] == 0
    assert max(found.values(), default=0) < 0.02 * 2072


def test_quality_floor(corpus):
    """On the fixed tenth, which the shipped model never trains on, as ratios to the best classic."""
    import folds

    classic = {method: folds.score_method(method, folds.is_held_out) for method in folds.CLASSIC}
    ours = folds.score_method("coverage", folds.is_held_out)
    ratios = {
        group: folds.mean(ours, names) / folds.best_classic(classic, names)[1]
        for group, names in folds.groups(ours).items()
    }
    assert {group: ratio for group, ratio in ratios.items() if ratio < FLOORS[group]} == {}


def test_quality_floor_with_no_length_given(corpus):
    import folds

    rows = list(filter(folds.is_held_out, folds.labelled_sets()["ilsum.hi"]))
    assert folds.points(rows) / len(rows) > ILSUM_FLOOR


def test_a_length_that_is_asked_for_is_used(samples):
    for _, text in samples.values():
        for words in (40, 60, 75):
            assert 0.7 * words <= len(summarize(text, words=words).text.split()) <= words


@pytest.mark.parametrize(
    "dependent",
    [
        "However, the new bridge over the river will not help farmers reach the district market.",
        "Last year these villages in the hill district had no bridge over the river to the market.",
        "The bridge is new.",
    ],
)
def test_a_sentence_comes_with_what_it_leans_on(dependent):
    text = f"{BRIDGE}Two hamlets lie behind the ridge, far from any road or ferry. {dependent}"
    for length in LENGTHS:
        picked = chosen(summarize(text, **length))
        assert 5 not in picked or 4 in picked


@pytest.mark.parametrize(
    "piece",
    [
        "The new bridge over the river in the hill district (syn. Setu) brings the villages to the market.",
        "The new bridge over the river in the hill district was built for the .\n\nvillages and the market.",
    ],
)
def test_a_sentence_that_is_cut_off_is_left_out(piece):
    for length in LENGTHS:
        assert not summarize(BRIDGE + piece, **length).text.endswith(("(syn.", "the ."))


def test_a_cap_is_not_filled_with_what_may_dangle():
    text = f"{BRIDGE}A cooperative of weavers in two distant hamlets has asked for a loan to buy looms and dye. The cooperative meets every second week of winter."
    for length in LENGTHS:
        picked = chosen(summarize(text, **length))
        assert 5 not in picked or 4 in picked


def test_a_huge_title_is_read_only_so_far():
    title = "Work on the approach road. " * 40
    assert summarize(BRIDGE, title=title + BRIDGE * 3000) == summarize(BRIDGE, title=title)
