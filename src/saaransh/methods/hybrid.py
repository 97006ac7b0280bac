"""`coverage`, with the paper's SVD score and a pretrained encoder's sentence vectors as well.

This is the future work that the paper proposes. The vectors also match a query by its meaning,
in any language, and keep out a sentence that only rewords a chosen one.
"""

import numpy as np

from saaransh.arrays import Floats
from saaransh.methods import coverage
from saaransh.model.encoder import Encoder, load_encoder
from saaransh.model.features.evidence import gather_evidence
from saaransh.model.features.meaning import find_meaning, match_meaning
from saaransh.model.storage import model_for
from saaransh.options import Options
from saaransh.ranking.task import Ranking, Task
from saaransh.terms.query import match_query as match_words
from saaransh.text.sentences import Batch

LONGEST_ARTICLE = coverage.LONGEST_ARTICLE
# PyTorch uses every core, and each worker would load gigabytes of its own.
ONE_PROCESS = True


def rank(task: Task) -> Ranking:
    evidence = gather_evidence(task)
    return model_for(task.options).rank(evidence, *find_meaning(evidence, _encoder(task.options)))


def match_query(batch: Batch, query: str, options: Options) -> Floats:
    by_meaning = match_meaning(batch, query, _encoder(options))
    return np.maximum(by_meaning, match_words(batch, query, options))


def _encoder(options: Options) -> Encoder:
    return load_encoder(str(options.get("encoder") or model_for(options).encoder))
