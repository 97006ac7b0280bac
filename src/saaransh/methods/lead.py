"""The first sentences, up to the first that no longer fits. A sentence scores 1 / its place."""

from saaransh.arrays import running_totals
from saaransh.ranking.method import Method
from saaransh.ranking.selection import NEVER, best_first
from saaransh.ranking.task import Ranking, Task


def rank(task: Task) -> Ranking:
    batch, budget = task.batch, task.budget
    score = 1 / (1 + batch.sentence_position)
    priority = task.steer(-batch.sentence_position.astype(float))
    order = best_first(batch, priority)
    spent = running_totals(budget.sentence_cost[order], batch.sentence_article)
    overflows = spent > budget.article_room[batch.sentence_article]
    # If even the first is too long, `select` falls back on the first that fits.
    priority[order[overflows]] = NEVER
    return Ranking(score, priority)


METHOD = Method("lead", rank)
