"""The sentences that cover most of what a person's summary is likely to say.

Small networks give each word and word pair its chance of being in such a summary, and a greedy
search raises the expected ROUGE-1 + ROUGE-2 F1. A sentence's score is its expected matches a word.
"""

from saaransh.ranking.method import Method
from saaransh.ranking.sections import in_sections
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.model.features.evidence import gather_evidence
lazy from saaransh.model.storage import model_for


def rank(task: Task) -> Ranking:
    model = model_for(task.options)
    return in_sections(lambda part: model.rank(gather_evidence(part)), model.reach)(task)


METHOD = Method("coverage", rank)
