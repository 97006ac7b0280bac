"""`coverage`, with the paper's SVD score and a pretrained encoder's sentence vectors as well.

This is the future work that the paper proposes. The vectors also match a query by its meaning,
in any language, and keep out a sentence that only rewords a chosen one.
"""

import numpy as np

from saaransh.arrays import Floats
from saaransh.options import Options
from saaransh.ranking.method import Method
from saaransh.ranking.sections import in_sections
from saaransh.ranking.task import Ranking, Task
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


def match_query(batch: Batch, query: str, options: Options) -> Floats:
    by_meaning = match_meaning(batch, query, _encoder(options))
    return np.maximum(by_meaning, match_words(batch, query))


def _encoder(options: Options) -> Encoder:
    return load_encoder(str(options.get("encoder") or model_for(options).encoder))


METHOD = Method("hybrid", rank, match_query=match_query, neural=True)
