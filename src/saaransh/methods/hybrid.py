"""`coverage`, with the paper's SVD score and a pretrained encoder's sentence vectors as well.

This is the future work that the paper proposes. The vectors also match a query by its meaning,
in any language, and keep out a sentence that only rewords a chosen one.
"""

from collections.abc import Sequence

import numpy as np

from saaransh.arrays import offsets_of, where
from saaransh.options import Options
from saaransh.ranking.method import Method
from saaransh.ranking.sections import in_sections
from saaransh.ranking.task import Ranking, Task
from saaransh.terms.matches import Matches
from saaransh.text.sentences import Batch
lazy from saaransh.model.encoder import Encoder, load_encoder
lazy from saaransh.model.features.evidence import gather_evidence
lazy from saaransh.model.features.meaning import find_meaning, match_meaning
lazy from saaransh.model.storage import model_for
lazy from saaransh.terms.query import match_words


def rank(task: Task) -> Ranking:
    return in_sections(_rank_part, model_for(task.options).reach)(task)


def _rank_part(task: Task) -> Ranking:
    evidence = gather_evidence(task)
    return model_for(task.options).rank(evidence, *find_meaning(evidence, _encoder(task.options)))


def match_query(batch: Batch, queries: Sequence[str], options: Options) -> Matches:
    by_meaning = np.zeros(batch.sentences)
    for query in dict.fromkeys(filter(None, queries)):
        asks = np.array([each == query for each in queries])
        sentence = where(asks[batch.sentence_article])
        part = batch.keep(sentence, offsets_of(batch.article_sentences[asks]))
        by_meaning[sentence] = match_meaning(part, query, _encoder(options))
    by_words = match_words(batch, queries)
    return by_words._replace(
        relevance=np.maximum(by_meaning, by_words.relevance),
        merit=np.where(by_meaning > 0, np.maximum(by_meaning, by_words.merit), by_words.merit),
        is_real=by_words.is_real | (by_meaning > 0),
    )


def _encoder(options: Options) -> Encoder:
    return load_encoder(str(options.get("encoder") or model_for(options).encoder))


METHOD = Method("hybrid", rank, match_query=match_query, neural=True)
