"""What callers pass as a column of texts, or as a count."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from saaransh import InputError, OptionError, rouge, summarize, summarize_documents, summarize_many
from saaransh.limits import MAX_COMPONENTS
from saaransh.pipeline.inputs import NO_WORDS, Article, check_column, in_batches

TEXTS = ["The ferry left at dawn.", "Rain closed the harbour."]


@pytest.mark.parametrize(
    "given", [pd.DataFrame({"text": TEXTS}), pa.table({"text": TEXTS}), np.array("a b"), None, 7]
)
@pytest.mark.parametrize(
    "function", [summarize_many, summarize_documents, lambda given: rouge(given, given)]
)
def test_a_table_or_one_value_is_no_column(function, given):
    with pytest.raises(InputError, match="must be a list or one column"):
        function(given)


def test_an_arrow_column_serves_as_a_list():
    column = pa.chunked_array([TEXTS[:1], TEXTS[1:]])
    assert rouge(column, pa.array([[text] for text in TEXTS])).rouge2.f1 == 1
    assert summarize_documents(column) == summarize_documents(TEXTS)
    options = {"method": "paper", "scope": "corpus"}
    assert list(summarize_many(column, **options)) == list(summarize_many(TEXTS, **options))


def test_an_arrow_column_is_read_only_as_far_as_it_is_used():
    not_utf8 = pa.array([b"Fine.", b"\xff"]).view(pa.string())
    assert next(iter(check_column(not_utf8, "texts"))) == "Fine."


def test_a_book_has_a_batch_to_itself():
    texts = [*TEXTS, "word " * 50_000, *TEXTS]
    assert [len(batch) for batch in in_batches(map(Article, texts))] == [2, 1, 2]


def test_a_fault_stays_with_its_article_when_a_book_follows():
    errors = [each.error for each in summarize_many([7, "word " * 50_000, None], method="lead")]
    assert errors == ["The text must be a string, not int.", None, NO_WORDS]


def test_jobs_is_a_count_like_any_other():
    assert len(list(summarize_many(TEXTS, jobs=np.int64(2)))) == 2
    with pytest.raises(OptionError, match="whole number"):
        summarize_many(TEXTS, jobs=True)


def test_components_have_a_limit():
    assert summarize(TEXTS[0], method="lsa", components=MAX_COMPONENTS).text == TEXTS[0]
    with pytest.raises(OptionError, match="the limit"):
        summarize(TEXTS[0], method="lsa", components=MAX_COMPONENTS + 1)


def test_a_missing_document_is_an_empty_one():
    for missing in (None, float("nan")):
        given = summarize_documents([TEXTS[0], missing, TEXTS[1]])
        assert given == summarize_documents([TEXTS[0], "", TEXTS[1]])
    with pytest.raises(InputError, match="document '2' must be a string"):
        summarize_documents([TEXTS[0], 7])


def test_several_documents_have_the_language_of_most_of_their_text(samples):
    for lang, (_, text) in samples.items():
        assert summarize_documents(["Short note.", "नदी बढ़ी है।", text]).lang == lang
