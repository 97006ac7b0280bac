"""Several documents, one summary. The reports are model-written."""

from datetime import date, datetime

import pytest

from saaransh import InputError, summarize_documents

EARLIER = (
    "Kerala may go out of the hockey cup after losing to Punjab on Friday. "
    "The Kerala coach blamed two injuries for the loss to Punjab."
)
LATER = (
    "Kerala are out of the hockey cup after Sunday's draw with Odisha. "
    "Odisha will now meet Punjab in the final at Rourkela."
)
BOYCOTT = [
    "Opposition parties boycotted the budget session of the assembly on Monday over the farm bill.",
    "The budget session of the assembly began on Monday with a boycott by opposition parties.",
    "Protesting against the farm bill, the opposition on Monday stayed away from the budget session.",
    "Opposition members announced a boycott of the assembly session, calling the farm bill unjust.",
    "The assembly's budget session was boycotted on Monday by all opposition parties.",
]
DETAILS = [
    "Police closed three roads around the secretariat until the evening.",
    "The Speaker has called party leaders to talks on Wednesday morning.",
    "Traders in the capital kept their shutters down for two hours.",
    "The finance minister will present his accounts next week as planned.",
    "Unions have threatened a rail blockade across the northern districts.",
]


@pytest.mark.parametrize("words", [15, 25, 75])
@pytest.mark.parametrize(
    "documents",
    [
        [EARLIER, LATER],
        [{"text": LATER, "date": "2026-12-06"}, {"text": EARLIER, "date": date(2026, 12, 4)}],
        {"b": {"text": LATER, "date": datetime(2026, 12, 6, 9)}, "a": EARLIER},
        [
            {"text": LATER, "date": "2026-12-06T04:00Z"},
            {"text": EARLIER, "date": "2026-12-06T09:00+05:30"},
        ],
    ],
)
def test_the_later_state_is_given(documents, words):
    summary = summarize_documents(documents, words=words).text
    assert "are out of" in summary
    assert "may go out" not in summary


@pytest.mark.parametrize("length", [{}, {"words": 60}, {"words": 200}, {"sentences": 4}])
def test_a_fact_is_told_once(length):
    summary = summarize_documents(list(map(" ".join, zip(BOYCOTT, DETAILS, strict=True))), **length)
    assert sum(report in summary.text for report in BOYCOTT) == 1
    assert any(detail in summary.text for detail in DETAILS)


def test_a_document_brings_its_own_name_and_title():
    documents = [{"id": 7, "text": EARLIER, "title": "Coach blames injuries"}, {"text": LATER}]
    summary = summarize_documents(documents)
    assert {each.source for each in summary.sentences} == {"7", "2"}
    titled = summarize_documents({"7": EARLIER, "2": LATER}, title="Coach blames injuries")
    assert summary == titled


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"text": LATER, "date": "04/12/2026"}, "date of document '2'"),
        ({"body": LATER}, "has no 'text'"),
        ({"text": LATER, "id": 1}, "Two documents are named '1'"),
    ],
)
def test_a_bad_document_is_named(document, cause):
    with pytest.raises(InputError, match=cause):
        summarize_documents([EARLIER, document])


def test_it_is_not_behind_the_first_sentences_of_each(corpus):
    import essentials

    for _, (firsts, ours) in essentials.topics():
        assert sum(ours) > sum(firsts)
