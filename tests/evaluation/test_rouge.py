import random
from collections import Counter
from itertools import chain

import numpy as np
import pytest

import saaransh
from saaransh import InputError, OptionError, TooLargeError, rouge
from saaransh.evaluation import pairs
from saaransh.evaluation.resampling import paired_p_values
from saaransh.evaluation.rouge import shared_spans
from saaransh.evaluation.rouge.profiles import PROFILES
from saaransh.limits import MAX_SCORED_CHARS

# F1 of ROUGE-1, -2, -4, -L and -Lsum from multilingual-rouge 0.0.1 and rouge 1.0.1.
FROM_PACKAGES = [
    (
        "xlsum",
        "२०१९में ₹500 मिले, COVID-19 के बाद।",
        "२०१९ में 500 ₹ मिले covid 19 के बाद",
        [1.0, 0.625, 0.333333, 0.888889, 0.625],
    ),
    (
        "xlsum",
        "बच्\u200dचे आए। फिर\u200bगए।",
        "बच्चे आए फिर गए",
        [0.571429, 0.4, 0.0, 0.571429, 0.571429],
    ),
    ("xlsum", "गा\u095cी 3.5 बजे आई", "गाड\u093cी 3 5 बजे आई", [0.8, 0.75, 0.5, 0.8, 0.8]),
    ("xlsum", "ा क ा 5ंक", "क ा ा 5ं क", [0.8, 0.75, 0.0, 0.8, 0.444444]),
    ("xlsum", "中文abc ❤️❤️ x²", "中 文 abc ❤️ x ²", [0.923077, 0.909091, 0.285714, 0.923077, 0.0]),
    (
        "xlsum",
        "Rain fell.\nRoads shut on a1",
        "roads shut on a 1\nrain fell",
        [1.0, 0.833333, 0.5, 0.714286, 0.769231],
    ),
    (
        "pypi-rouge",
        "The cat sat. The cat ran. ",
        "the cat ran. The dog sat. ",
        [0.833333, 0.181818, 0.0, 0.833333, 0.833333],
    ),
    ("pypi-rouge", "जल जल जल दो।", "जल दो", [0.5, 0.0, 0.0, 0.5, 0.5]),
    ("pypi-rouge", "a b c. c b a", "b a. a c b. c", [1.0, 0.6, 0.0, 1.0, 1.0]),
    (
        "pypi-rouge",
        "Rs 3.5 lakh... paid, in full",
        "Rs 3 5 lakh paid in full",
        [0.857143, 0.666667, 0.25, 0.857143, 0.857143],
    ),
]
CASES = [
    ("सीमा ने लाल साइकिल खरीदी।", "सीमा ने नीली साइकिल खरीदी।", {"rouge1": 0.8, "rouge2": 0.5, "rougeL": 0.8}),
    ("नदी जंगल खेत " * 600, "नदी जंगल शहर " * 600, {"rouge1": 0.666667, "rouge2": 0.333519, "rougeL": 0.666667, "rougeLsum": 0.666667}),
    ("জল জল জল দাও", "জল দাও", {"rouge1": 0.666667, "rouge2": 0.5, "rougeL": 0.666667}),
    ("मीरा ने चाय बनाई। रोहन घर आया।", "रोहन घर आया। मीरा ने चाय बनाई।", {"rouge1": 1, "rouge2": 0.833333, "rougeL": 0.571429, "rougeLsum": 1}),
    ("the ferry leaves at dawn", ["buses stop running after midnight", "the ferry leaves at noon"], {"rouge1": 0.8, "rouge2": 0.75, "rougeL": 0.8}),
    ("the ferry leaves at dawn", ["the ferry leaves at noon", "buses stop running after midnight"], {"rouge1": 0.8, "rouge2": 0.75, "rougeL": 0.8}),
    ("গা\u09dcি ৭৫ Bus", "গাড\u09bcি 75 bus", {"rouge1": 1, "rouge2": 1}),
]  # fmt: skip


def f1s(scores):
    return [score.f1 for score in scores.metrics().values()]


def per_pair(scores):
    """As (pairs, metrics, 3)."""
    return np.array([score.per_pair for score in scores.metrics().values()]).transpose(2, 0, 1)


@pytest.mark.parametrize(("candidate", "reference", "expected"), CASES, ids=range(len(CASES)))
def test_known_values(candidate, reference, expected):
    scores = rouge([candidate], [reference])
    assert {name: getattr(scores, name).f1 for name in expected} == pytest.approx(
        expected, abs=1e-6
    )


@pytest.mark.parametrize(("profile", "candidate", "reference", "expected"), FROM_PACKAGES)
def test_profiles_give_what_their_packages_give(profile, candidate, reference, expected):
    assert f1s(rouge(candidate, reference, profile=profile)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("candidate", [".", "", "।", " ", None, float("nan")])
def test_an_empty_candidate_scores_zero(candidate, profile):
    for reference in ("બાળકો મેદાનમાં રમે છે. ", ""):
        assert not per_pair(rouge([candidate], [reference], profile=profile)).any()


@pytest.mark.parametrize("profile", PROFILES)
def test_identical_texts_score_one_in_every_language(samples, profile):
    texts = [text for _, text in samples.values()]
    assert (per_pair(rouge(texts, texts, profile=profile)) == 1).all()


def test_the_mean_is_plain():
    candidates = "owls hunt mice|cold tea|bees make sweet honey|the bridge fell last night|goats climb|we sold nine brass lamps"
    references = "owls hunt mice|warm bread|bees make wax|the bridge reopened today|wild goats eat thorny desert shrubs|we sold nine brass pots yesterday"
    score = rouge(candidates.split("|"), references.split("|")).rouge1
    assert score.f1 == pytest.approx(0.498858, abs=1e-6)
    assert score.per_pair.f1[:2].tolist() == [1, 0]


def test_references_that_tie_on_f1_give_one_answer_in_any_order():
    tied = ["a", "a b c d"]
    first, second = (rouge(["a b"], [order]).rouge1 for order in (tied, tied[::-1]))
    assert first == second
    assert (first.precision, first.recall) == (0.5, 1)


def slow_subsequence(ours, theirs):
    """The positions in `ours`, by the textbook table."""
    table = np.zeros((len(ours) + 1, len(theirs) + 1), int)
    for i, j in np.ndindex(len(ours), len(theirs)):
        same = ours[i] == theirs[j]
        table[i + 1, j + 1] = table[i, j] + 1 if same else max(table[i, j + 1], table[i + 1, j])
    i, j, found = len(ours), len(theirs), set()
    while i and j:
        if ours[i - 1] == theirs[j - 1]:
            i, j = i - 1, j - 1
            found.add(i)
        elif table[i, j - 1] > table[i - 1, j]:
            j -= 1
        else:
            i -= 1
    return found


def slow_union(sentences, others):
    return [
        s[at] for s in sentences for at in set().union(*(slow_subsequence(s, o) for o in others))
    ]


def slow_rouge(candidate, reference, as_sets):
    ours, theirs = list(chain(*candidate)), list(chain(*reference))

    def bag(items):
        return Counter(set(items) if as_sets else items)

    def triple(shared, a, b):
        shared = shared.total()
        return (
            shared / (a.total() or 1),
            shared / (b.total() or 1),
            2 * shared / ((a + b).total() or 1),
        )

    scores = []
    for n in (1, 2, 4):
        a, b = (bag([tuple(w[i : i + n]) for i in range(len(w) - n + 1)]) for w in (ours, theirs))
        scores.append(triple(a & b, a, b))
    a, b = bag(ours), bag(theirs)
    if as_sets:
        return scores + [triple(bag(slow_union(candidate, reference)), a, b)] * 2
    whole, union = bag(slow_union([theirs], [ours])), bag(slow_union(reference, candidate))
    return [*scores, triple(whole, a, b), triple(union & a, a, b)]


@pytest.mark.parametrize("profile", PROFILES)
def test_kernels_equal_the_obvious_version(profile, monkeypatch):
    monkeypatch.setattr(pairs, "_CHUNK_CHARS", 2000)
    rng, as_sets = random.Random(3), profile == "pypi-rouge"

    def text():
        words = rng.sample(["ant", "bee", "cow", "नदी", "நதி", "জল"], rng.randint(2, 6))
        return [rng.choices(words, k=rng.randint(1, 12)) for _ in range(rng.randint(0, 4))]

    texts = [(text(), text()) for _ in range(200)]
    end = "." if as_sets else "\n"
    sides = ([end.join(map(" ".join, each)) for each in side] for side in zip(*texts, strict=True))
    expected = np.array([slow_rouge(*pair, as_sets) for pair in texts])
    assert per_pair(rouge(*sides, profile=profile)) == pytest.approx(expected)


@pytest.mark.parametrize("profile", PROFILES)
def test_a_pair_scores_the_same_alone_and_among_others(profile):
    rng = random.Random(4)
    texts = [
        "".join(rng.choices("ab कि5₹.।\n\u200d\ud800中İ", k=rng.randint(0, 12))) for _ in range(160)
    ]
    together = per_pair(rouge(texts[::2], texts[1::2], profile=profile))
    alone = [per_pair(rouge(*texts[at : at + 2], profile=profile))[0] for at in range(0, 160, 2)]
    assert (together == alone).all()


def test_intervals_are_seeded_and_as_wide_as_theory_says():
    score = rouge(["a", "b"] * 200, ["a"] * 400).rouge1
    assert score.interval() == score.interval() != score.interval(seed=1)
    assert score.interval().f1 == pytest.approx((0.5 - 0.049, 0.5 + 0.049), abs=0.008)


def test_the_paired_test_is_close_to_exact_enumeration():
    differences = np.array([[0.1] * 5, [0.0] * 5, [0.1, 0.1, 0.1, 0.1, -0.1]])
    assert paired_p_values(differences) == pytest.approx([2 / 32, 1, 12 / 32], abs=0.015)


def test_the_signature_names_the_settings():
    signature = rouge(["a", "b"], ["a", ["b", "c"]], profile="XLSum").signature
    assert signature == f"rouge|profile:xlsum|stem:no|refs:var|saaransh:{saaransh.__version__}"


def test_shared_spans_count_in_code_points():
    assert shared_spans("😀 लाल Bus आई।", "bus, लाल") == ([(2, 5), (6, 9)], [(0, 3), (5, 8)])
    assert shared_spans("", "a") == ([], [])


@pytest.mark.parametrize(
    ("candidates", "references", "error", "words"),
    [
        (["a"], ["a", "b"], InputError, "1 candidates but 2"),
        ([], [], InputError, "nothing to score"),
        ("ab", ["a", "b"], InputError, "must be a list"),
        (["a"], {"a"}, InputError, "must be a list"),
        (["a"], [None], InputError, r"references\[0\] is missing"),
        (["a"], [[]], InputError, "is missing"),
        ([["a"]], ["a"], InputError, "must be a string"),
        (["a"], [3], InputError, "must be a string"),
        (["a" * (MAX_SCORED_CHARS + 1)], ["a"], TooLargeError, "limit"),
    ],
)
def test_bad_input(candidates, references, error, words):
    with pytest.raises(error, match=words):
        rouge(candidates, references)


def test_unknown_profile():
    with pytest.raises(OptionError, match="pypi-rouge"):
        rouge("a", "a", profile="perl")
