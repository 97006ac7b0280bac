"""A brief of a long document. Its sections are ranked as one batch, and then share the length."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import pairwise

import numpy as np

from saaransh.arrays import Bools, Floats, Ints, sums, where
from saaransh.errors import EmptyTextError, OptionError
from saaransh.methods import method_of
from saaransh.options import LENGTH_OPTIONS, Options
from saaransh.pipeline.divisions import Division, divide, has_substance
from saaransh.pipeline.engine import article_origins, narrow_rows, prepare_task, sentence_rows
from saaransh.pipeline.inputs import NO_ROOM, NO_WORDS, check_text
from saaransh.ranking.budget import Budget, plan_budget
from saaransh.ranking.long_matches import around_matches
from saaransh.ranking.selection import NEVER, best_first, summary_texts
from saaransh.ranking.task import Task
from saaransh.results import Outline, Section, Sentence
from saaransh.terms.corpus import find_corpus_terms
from saaransh.terms.keywords import find_keyphrases
from saaransh.text.languages import languages
from saaransh.text.sentences import Batch, read_batch

# With no length given: this share of the words, within these bounds, or a sentence a section.
_SHARE, _FEWEST_WORDS, _MOST_WORDS = 0.15, 100, 800
_WEIGHT_POWER = 0.7  # a section ten times as long gets five times the room
_SHORT_SENTENCE = 0.35  # a quantile of length: subsections are merged unless each can have one
_SHORTEST_CUT, _LONGEST_OPENING = 6, 70  # words
_SHORTLIST = 1.5  # times its share, so that a section can take up what others leave
_FEWEST_SENTENCE_WORDS, _KEYWORDS = 3, 3


def make_outline(
    text: str, headings: Sequence[tuple[int, str, int]], title: str | None, options: Options
) -> Outline:
    """`headings` are (start, text, level). The options have been checked."""
    whole = read_batch([check_text(text)], [options.get("lang")])
    if not whole.article_words[0]:
        raise EmptyTextError(NO_WORDS)
    asked = any(name in options for name in LENGTH_OPTIONS)
    words = int(whole.sentence_tokens.sum())
    default: Options = {
        "words": int(np.clip(_SHARE * words, min(_FEWEST_WORDS, words), _MOST_WORDS))
    }
    budget = plan_budget(whole, options, default)
    room, word_cost = int(budget.article_room[0]), budget.sentence_cost.sum() / words
    prose = budget.sentence_cost[
        whole.sentence_words >= whole.sentence_words.max().clip(0, _SHORTEST_CUT)
    ]
    most = int(room / np.quantile(prose, _SHORT_SENTENCE))
    divisions = divide(text, whole, headings, max(1, most) if asked else None)

    texts = [each.body(text) for each in divisions]
    batch = read_batch(texts, [options.get("lang")] * len(texts))
    wanted = has_substance(divisions, batch)
    batch = batch.keep(where(wanted[batch.sentence_article]))
    titles = [f"{title or ''} {each.heading or ''}".strip() for each in divisions]
    corpus = find_corpus_terms(lambda: [batch]) if options.get("scope") == "corpus" else None
    task, origin = prepare_task(batch, titles, options if asked else options | default, corpus)
    if task is None:
        raise EmptyTextError("Every sentence was dropped. Give fewer phrases to drop.")
    excess, spendable = 0, room
    while True:
        score, chosen, cut_to = _choose(task, spendable := spendable - excess, word_cost, asked)
        narrowed, summaries = _write(task, chosen, cut_to)
        # Joined sections may have more tokens than their sum.
        joined = " ".join(filter(None, summaries))
        if (
            not budget.count
            or (excess := min(budget.costs([joined])[0] - room, spendable - 1)) <= 0
        ):
            break
    if not joined:
        raise OptionError(NO_ROOM)

    kept, rows = task.batch, sentence_rows(batch)[origin]
    narrow_rows(rows, np.arange(len(rows)), kept, narrowed)
    start = rows["start"] + np.array([d.start for d in divisions])[batch.sentence_article[origin]]
    end = start + rows["end"] - rows["start"]
    index = (whole.sentence_end - whole.reading.words.characters.text_start[0]).searchsorted(
        start, "right"
    )
    sections = {}
    for article, at in enumerate(article_origins(batch, kept, origin)):
        own = np.arange(*kept.article_sentence[article : article + 2])
        found = zip(
            *(each[own[chosen[own]]].tolist() for each in (index, start, end, score)), strict=True
        )
        sections[at] = Section(
            divisions[at].heading,
            divisions[at].level,
            summaries[article],
            bool(cut_to[article]),
            [Sentence(n, a, b, text[a:b], merit, True) for n, a, b, merit in found],
            _keywords(kept, own) if divisions[at].is_part else [],
        )
    matched = bool(task.matches.is_real[chosen].any()) if task.matches else None
    lang = languages()[whole.article_language[0]].code
    unsaid = sum(not section.summary for section in sections.values())
    shown = _with_parents(divisions, sections)
    return Outline(title or None, lang, str(options["method"]), matched, unsaid, shown)


def _write(task: Task, chosen: Bools, cut_to: Ints) -> tuple[Batch, list[str]]:
    """Each section's summary, and the sentences with the matches that were cut narrowed."""
    batch, budget, from_start = task.batch, replace(task.budget, article_room=cut_to), cut_to > 0
    if task.matches:
        long = where(chosen & from_start[batch.sentence_article] & (task.matches.relevance > 0))
        section = batch.sentence_article[long]
        batch = around_matches(batch, budget, task.matches, long, cut_to[section])
        from_start[section] = False
    return batch, summary_texts(batch, budget, chosen, from_start)


def _choose(task: Task, room: int, word_cost: float, capped: bool) -> tuple[Floats, Bools, Ints]:
    """Each sentence's score and whether it is taken, and for each section the room that its one
    sentence must be cut to, or 0."""
    batch, budget = task.batch, task.budget
    weight = sums(batch.sentence_article, batch.sentence_tokens, batch.articles) ** _WEIGHT_POWER
    least = 1 if budget.exact else _LONGEST_OPENING * word_cost
    shortlist = np.ceil(np.maximum(_SHORTLIST * room * weight / weight.sum(), least))
    task = replace(task, budget=replace(budget, article_room=shortlist.astype(np.intp)))
    score, priority = method_of(task.options).rank(task)
    # A scrap, such as a paragraph's number, fits any gap but says nothing.
    priority = np.where(batch.sentence_words < _FEWEST_SENTENCE_WORDS, NEVER, priority)
    order = best_first(batch, priority)
    queues = [
        [each[0], *(at for at in each[1:] if budget.exact or priority[at] > NEVER)]
        for each in (order[a:b].tolist() for a, b in pairwise(batch.article_sentence))
    ]
    if not capped:
        room = max(room, int(budget.sentence_cost[[queue[0] for queue in queues]].sum()))
    shortest = 1 if budget.exact else min(room, _SHORTEST_CUT * word_cost)
    heaviest = np.argsort(-weight, kind="stable")[: int(room / shortest)].tolist()
    chosen, spent, cut = _one_each(
        {at: queues[at] for at in heaviest}, budget, room, batch.articles
    )
    _share_the_rest(queues, budget, room, weight, chosen, spent, cut)
    return score, chosen, spent * cut


def _one_each(
    queues: dict[int, list[int]], budget: Budget, room: int, sections: int
) -> tuple[Bools, Ints, Bools]:
    """The best sentence that fits an equal share. Short ones go first, and leave the more."""
    cost = budget.sentence_cost
    chosen = np.zeros(len(cost), np.bool_)
    spent, cut = np.zeros(sections, np.intp), np.zeros(sections, np.bool_)
    for done, section in enumerate(sorted(queues, key=lambda at: cost[queues[at][0]])):
        share, queue = room // (len(queues) - done), queues[section]
        best = next((at for at in queue if cost[at] <= share), queue[0])
        chosen[best], cut[section], spent[section] = (
            True,
            cost[best] > share,
            min(cost[best], share),
        )
        room -= int(spent[section])
    return chosen, spent, cut


def _share_the_rest(
    queues: list[list[int]],
    budget: Budget,
    room: int,
    weight: Floats,
    chosen: Bools,
    spent: Ints,
    cut: Bools,
) -> None:
    """Each next sentence goes to the section that has least for its weight."""
    room -= int(spent.sum())
    turns = [(spent[at] / weight[at], at) for at in where(~cut & (spent > 0)).tolist()]
    heapify(turns)
    waiting = list(map(iter, queues))
    while turns:
        _, section = heappop(turns)
        for at in waiting[section]:
            if not chosen[at] and (cost := budget.sentence_cost[at]) <= room:
                chosen[at] = True
                room -= cost
                spent[section] += cost
                heappush(turns, (spent[section] / weight[section], section))
                break


def _keywords(batch: Batch, sentence: Ints) -> list[str]:
    return find_keyphrases(batch.keep(sentence, np.array([0, len(sentence)])), _KEYWORDS)


def _with_parents(divisions: list[Division], sections: dict[int, Section]) -> list[Section]:
    """With the headings that they stand under, and levels that count from 1 with no gap."""
    shown: list[Section] = []
    path: list[int] = []
    seen: set[int] = set()
    for at, division in enumerate(divisions):
        path = [up for up in path if divisions[up].heading and divisions[up].level < division.level]
        path.append(at)
        if at in sections:
            for level, up in enumerate(path, 1):
                if up not in seen:
                    bare = Section(divisions[up].heading, level, "", False, [], [])
                    shown.append(sections.get(up, bare)._replace(level=level))
            seen.update(path)
    return shown
