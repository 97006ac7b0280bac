"""The sentences that cover most of what a person's summary is likely to say.

Small networks give each word and word pair its chance of being in such a summary, and a greedy
search raises the expected ROUGE-1 + ROUGE-2 F1. A sentence's score is its expected matches a word.
"""

from saaransh.job import Job, Ranking
from saaransh.learned.evidence import gather_evidence
from saaransh.learned.storage import model_for

LONGEST_ARTICLE = 100


def rank(job: Job) -> Ranking:
    return model_for(job.options).rank(gather_evidence(job))
