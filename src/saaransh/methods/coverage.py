"""The sentences that cover most of what a person's summary is likely to say.

Small networks give each word and word pair its chance of being in such a summary, and a greedy
search raises the expected ROUGE-1 + ROUGE-2 F1. A sentence's score is its expected matches a word.
"""

from saaransh.model.features.evidence import gather_evidence
from saaransh.model.storage import model_for
from saaransh.ranking.task import Ranking, Task

LONGEST_ARTICLE = 100


def rank(task: Task) -> Ranking:
    return model_for(task.options).rank(gather_evidence(task))
