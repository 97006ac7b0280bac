"""Haghighi and Vanderwende, "Exploring Content Models for Multi-Document Summarization"
(NAACL 2009): KLSum.

Each turn adds the sentence that leaves the least KL(P || Q). P is the article's word distribution
and Q the summary's, (count + δ) / (words + δ x vocabulary), both without stop words.
The score shown is exp(-KL) of the sentence alone, and 0 if it has only stop words.
"""

import numpy as np

from saaransh.arrays import Floats, Ints, sums
from saaransh.ranking.method import Method
from saaransh.ranking.sections import Reach, in_sections
from saaransh.ranking.selection import grow
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.terms.counts import count_content_words, lengths_and_shares

SMOOTHING = 0.01


def rank(task: Task) -> Ranking:
    batch, counts = task.batch, count_content_words(task.batch)
    sentence, term, article = counts.entry_sentence, counts.entry_term, batch.sentence_article
    term_article = batch.word_article[counts.term_word]
    length, share = lengths_and_shares(batch, counts)
    # Q is term_mass / article_mass, and KL is ln(article_mass) + sum of P ln(P / term_mass).
    term_mass = np.full(counts.terms, SMOOTHING)
    article_mass = SMOOTHING * np.maximum(1, np.bincount(term_article, minlength=batch.articles))
    term_part = sums(term_article, share * np.log(share / SMOOTHING), batch.articles)
    entry_share = share[term]

    def savings() -> Floats:
        saved = entry_share * np.log1p(counts.entry_count / term_mass[term])
        return sums(sentence, saved, batch.sentences)

    saving = savings()

    def likeness() -> Floats:
        divergence = np.log(article_mass[article] + length) + term_part[article] - saving
        return np.where(length > 0, np.exp(-divergence), 0)

    def take(taken: Ints) -> None:
        entry = counts.entries_of(taken, batch.sentences)
        term_mass[term[entry]] += counts.entry_count[entry]
        article_mass[article[taken]] += length[taken]
        term_part[article[taken]] -= saving[taken]
        saving[:] = savings()

    score = likeness()
    return Ranking(score, grow(batch, task.budget, lambda: task.steer(likeness()), take))


METHOD = Method("kl", in_sections(rank, Reach(longest=400)))
