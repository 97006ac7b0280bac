"""The length rules and the sections of long articles, against obvious loops."""

import numpy as np
import pytest
from methods import made_up

from saaransh import summarize
from saaransh.methods import METHODS
from saaransh.pipeline.engine import prepare_task
from saaransh.ranking.budget import plan_budget
from saaransh.ranking.sections import Reach, in_sections
from saaransh.ranking.selection import NEVER, grow, select
from saaransh.text.sentences import read_batch


def slow_select(cost, room, priority, exact):
    order = sorted(range(len(cost)), key=lambda at: -priority[at])
    fitting, taken = [at for at in order if cost[at] <= room], []
    for at in order:
        if cost[at] <= room and (exact or priority[at] > NEVER):
            taken.append(at)
            room -= cost[at]
    return sorted(taken) or (fitting or order)[:1], not fitting


@pytest.fixture(scope="module")
def batch():
    texts = [made_up.text_of(made_up.sentences(seed, 1 + seed % 12)) for seed in range(60)]
    return read_batch(texts, ["en"] * len(texts))


LENGTHS = [{"words": 3}, {"words": 25}, {"chars": 90}, {"sentences": 4}, {"ratio": 0.5}]


@pytest.mark.parametrize("length", LENGTHS, ids=str)
def test_select_takes_the_best_that_fit(batch, length):
    priority = np.random.default_rng(0).choice([NEVER, 0, 1, 2], batch.sentences)
    budget = plan_budget(batch, {}, length)
    chosen, truncated = select(batch, budget, priority)
    for article, room in enumerate(budget.article_room):
        own = slice(*batch.article_sentence[article : article + 2])
        expected = slow_select(budget.sentence_cost[own], room, priority[own], budget.exact)
        assert (np.flatnonzero(chosen[own]).tolist(), truncated[article]) == expected


@pytest.mark.parametrize("length", LENGTHS, ids=str)
def test_growing_by_fixed_gains_is_selecting_by_them(batch, length):
    gain = np.random.default_rng(1).choice([0.0, 1, 2], batch.sentences)
    budget, taken = plan_budget(batch, {}, length), []
    grown = select(batch, budget, grow(batch, budget, lambda: gain, taken.extend))
    assert all(map(np.array_equal, grown, select(batch, budget, gain), strict=True))
    assert sorted(taken) == np.flatnonzero(grown[0]).tolist()


def test_characters_are_counted_with_whitespace_collapsed():
    batch = read_batch(["Rain   fell\ton  us.  Birds\u00a0 sang.Then they left."])
    lengths = [len(text) + 1 for text in batch.sentence_texts(np.arange(batch.sentences))]
    assert plan_budget(batch, {}, {"chars": 9}).sentence_cost.tolist() == lengths


@pytest.mark.parametrize(
    ("text", "length", "expected"),
    [
        ("When the rain came, we ran home fast.", {"words": 6}, "When the rain came"),
        ("Well, the rain came and we ran home.", {"words": 5}, "Well, the rain came and"),
        ("The rain came down.", {"chars": 13}, "The rain came"),
        ("The rain came down.", {"chars": 12}, "The rain"),
        ("किसानों ने धान बेचा।", {"chars": 3}, "कि"),
        ("किसानों ने धान बेचा।", {"chars": 1}, "क"),
        ("क्षत्रिय आए।", {"chars": 2}, "क"),
        ("क्षत्रिय आए।", {"chars": 5}, "क्ष"),
        ("बच्\u200dचे आए।", {"chars": 4}, "ब"),
        ("ಕನ್ನಡ ಭಾಷೆ.", {"chars": 3}, "ಕ"),
        ("மக்கள் வந்தனர்.", {"chars": 3}, "மக்"),
    ],
)
def test_a_sentence_is_cut_at_a_clause_or_a_word(text, length, expected):
    summary = summarize(text, method="lead", **length)
    assert (summary.text, summary.truncated) == (expected, True)


@pytest.mark.parametrize("count", [3, 20, 300])
def test_sections_find_the_best_anywhere_and_never_pass_on_a_long_article(count):
    text = made_up.text_of(made_up.sentences(0, 2000, vocabulary=500))
    task, _ = prepare_task(read_batch([text], ["en"]), [""], {"method": "lead", "sentences": count})
    planted = [5, 1000, -1]

    def rank(part):
        assert part.batch.article_sentences.max() <= 100
        return part.by_score(
            1.0 * np.isin(part.batch.sentence_start, task.batch.sentence_start[planted])
        )

    chosen, _ = select(task.batch, task.budget, in_sections(rank, Reach(100))(task).priority)
    assert chosen.sum() == count
    assert chosen[planted].all()


@pytest.mark.parametrize("method", [name for name, each in METHODS.items() if not each.neural])
@pytest.mark.parametrize("length", [{"words": 75}, {"chars": 300}])
def test_a_long_opening_is_cut_rather_than_left_for_an_aside(method, length, samples):
    for _, text in samples.values():
        words = [word for word in text.split() if word.isalpha() or not word.isascii()]
        words = [word for word in words if not set(word) & set(".,।۔?!\"“”'‘’")]
        opening = " ".join([*words[:44], words[44] + ",", *(words * 2)[45:84]]).lower()
        summary = summarize(f"{opening}.\n\nIt rained.", method=method, **length)
        assert summary.truncated
        assert opening.startswith(summary.text)


def test_a_short_answer_or_a_short_opening_is_no_filler():
    long = "The council " + "and the board " * 30 + "met on Monday."
    assert summarize(f"{long} It rained.", query="rained").text == "It rained."
    assert summarize(f"It rained. {long}", method="lead").text == "It rained."
