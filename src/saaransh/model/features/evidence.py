"""The counts that the model's features are made from. A "sentence" here is a passage."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from saaransh.arrays import (
    Array,
    Bools,
    Hashes,
    HashIndex,
    Ints,
    chain,
    equal_runs,
    owners,
    run_offsets,
    run_starts,
    sizes_of,
    where,
)
from saaransh.model.features.cues import Cues, count_cues, pair_roles, word_roles
from saaransh.model.features.headlines import without_headlines
from saaransh.model.features.passages import Passages, find_passages
from saaransh.ranking.headings import find_headings
from saaransh.ranking.task import Task
from saaransh.terms.counts import Counts, tabulate
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.hashing import Words, read_words
from saaransh.text.words.lexicon import LEANING_OPENER, SPEECH_VERB

# A word's first letters stand for its stem, which suits languages that pile up suffixes.
STEM_LETTERS = 5
# A person's summary is taken to be this share of the cap.
REFERENCE_SHARE = 2 / 3


class Terms(NamedTuple):
    """The distinct words, stems or word pairs of each article."""

    counts: Counts
    hash: Hashes  # (terms,)
    article: Ints  # (terms,)
    word_term: Ints  # (words,) the term that starts there; 0 where none does

    def count_in(self, hashes: Hashes, article: Ints) -> Ints:
        """How often each term is among these hashes of its article."""
        keys = np.sort(chain(hashes, article.view(np.uint64)))
        runs = run_offsets(run_starts(keys))
        found = HashIndex(keys[runs[:-1]]).find(chain(self.hash, self.article.view(np.uint64)))
        count: Ints = np.append(sizes_of(runs), 0)[found]
        return count


class Evidence(NamedTuple):
    passages: Passages
    words: Terms
    stems: Terms
    pairs: Terms
    word_start: Ints
    word_length: Ints
    word_kind: Array  # of its first character
    word_cues: Array  # role bits: see `cues`
    sentence_letters: Ints  # fairer than words, which say more in some languages than in others
    sentence_place: Ints  # in its document
    sentence_words_before: Ints  # likewise
    sentence_extent: tuple[Ints, Ints]  # the words before and after it, even in an excerpt
    sentence_cues: Cues
    sentence_is_heading: Bools
    sentence_signs: Array  # (kinds, sentences) counts; end marks only after its last word
    sentence_asks: Bools  # or exclaims
    sentence_leans: Bools  # opens with "He", "लेकिन" or the like
    sentence_reports: Bools  # has "said" or the like
    sentence_unfinished: Bools  # has no end mark, like a heading or a caption
    article_reference: Array  # the expected length of a person's summary, in words

    @property
    def batch(self) -> Batch:
        return self.passages.task.batch

    def count_in(self, texts: Sequence[str]) -> tuple[Ints, ...]:
        """How often each word, stem and pair is in its article's title or reference."""
        if not any(texts):
            every = (self.words, self.stems, self.pairs)
            return tuple(np.zeros(len(terms.hash), np.intp) for terms in every)
        words = read_words(texts)
        article = owners(words.text_word)
        first = where(article[1:] == article[:-1])
        return (
            self.words.count_in(words.hash, article),
            self.stems.count_in(_stem_hashes(words, words.start, words.end), article),
            self.pairs.count_in(chain(words.hash[first], words.hash[first + 1]), article[first]),
        )


def gather_evidence(task: Task) -> Evidence:
    story, story_sentence = without_headlines(task)
    passages = find_passages(story)
    sentence_passage = np.full(task.batch.sentences, -1)
    sentence_passage[story_sentence] = passages.sentence_passage
    task, batch = passages.task, passages.task.batch
    words = batch.reading.words
    start, end = words.start[batch.word_source], words.end[batch.word_source]
    every = np.arange(len(start))
    first = where(batch.word_sentence[1:] == batch.word_sentence[:-1])
    place, words_before = task.places()
    signs = _count_signs(batch, end[batch.sentence_word[1:] - 1])
    leans, reports = _leaning_and_reporting(batch)
    word_terms = _terms(batch, every, batch.word_hash)
    pair_terms = _terms(batch, first, chain(batch.word_hash[:-1], batch.word_hash[1:])[first])
    example = word_terms.counts.term_word
    roles = word_roles(words, start[example], end[example], word_terms.hash)[word_terms.word_term]
    roles[first] |= pair_roles(pair_terms.hash)[pair_terms.word_term[first]]
    unfinished = (np.add.reduce(signs[kinds.STOP :]) == 0) & ~batch.sentence_marked
    return Evidence(
        passages=passages._replace(sentence_passage=sentence_passage),
        words=word_terms,
        stems=_terms(batch, every, _stem_hashes(words, start, end)),
        pairs=pair_terms,
        word_start=start,
        word_length=end - start,
        word_kind=words.characters.kind[start],
        word_cues=roles,
        sentence_letters=np.add.reduceat(end - start, batch.sentence_word[:-1]),
        sentence_place=place,
        sentence_words_before=words_before,
        sentence_extent=task.extent(),
        sentence_cues=count_cues(roles, batch.word_sentence, batch.sentences),
        sentence_is_heading=find_headings(batch, unfinished),
        sentence_signs=signs,
        sentence_asks=signs[kinds.EXCLAMATION] > 0,
        sentence_leans=leans,
        sentence_reports=reports,
        sentence_unfinished=unfinished,
        article_reference=_reference_length(task),
    )


def _terms(batch: Batch, word: Ints, hashes: Hashes) -> Terms:
    order, starts_term = equal_runs(hashes, batch.word_article[word])
    occurrence = word[order]
    counts = tabulate(batch, occurrence, starts_term)
    word_term = np.zeros(len(batch.word_hash), np.intp)
    word_term[occurrence] = starts_term.cumsum() - 1
    term_hash = hashes[order[where(starts_term)]]
    return Terms(counts, term_hash, batch.word_article[counts.term_word], word_term)


def _stem_hashes(words: Words, start: Ints, end: Ints) -> Hashes:
    return words.hasher.hash(start, np.minimum(end, start + STEM_LETTERS))


def _leaning_and_reporting(batch: Batch) -> tuple[Bools, Bools]:
    roles = batch.word_roles
    leans = (roles[batch.sentence_word[:-1]] & LEANING_OPENER) > 0
    verb = where(roles & SPEECH_VERB)
    sentence = batch.word_sentence[verb]
    reports = np.zeros(batch.sentences, np.bool_)
    reports[sentence] = True
    # So does `"We will win," she said.`, and a quotation that names no speaker.
    kind = batch.reading.words.characters.kind
    first, last = kind[batch.sentence_start], kind[batch.sentence_end - 1]
    quoted = (first == kinds.OPENER) | (first == kinds.QUOTE)
    by_pronoun = (verb > batch.sentence_word[sentence]) & (roles[verb - 1] & LEANING_OPENER > 0)
    leans[sentence[quoted[sentence] & by_pronoun]] = True
    bare = quoted & ((last == kinds.QUOTE) | (last == kinds.CLOSER)) & ~reports
    return leans | bare, reports | bare


def _count_signs(batch: Batch, last_word_end: Ints) -> Array:
    inside, sentence = batch.locate(batch.reading.sign)
    kind = batch.reading.sign_kind[inside].astype(np.intp)
    kind *= (kind < kinds.STOP) | (batch.reading.sign[inside] >= last_word_end[sentence])
    cells = kinds.DIGIT * batch.sentences
    return np.bincount(kind * batch.sentences + sentence, minlength=cells).reshape(kinds.DIGIT, -1)


def _reference_length(task: Task) -> Array:
    batch, budget = task.batch, task.budget
    starts, words = batch.article_sentence[:-1], batch.article_words
    length = budget.article_room * (words / np.add.reduceat(budget.sentence_cost, starts))
    # Past the whole article, more room changes nothing.
    reference: Array = np.minimum(length * (1 if budget.exact else REFERENCE_SHARE), words)
    return reference
