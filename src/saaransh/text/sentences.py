"""Articles as flat arrays: words in sentences in articles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from saaransh.arrays import (
    Array,
    Bools,
    Hashes,
    Ints,
    merge,
    offsets_of,
    owners,
    run_starts,
    sizes_of,
    spans,
    where,
)
from saaransh.text.debris import Debris, find_debris
from saaransh.text.debris.links import link_tokens, outside_links
from saaransh.text.reading import Reading, read
from saaransh.text.splitting.endings import find_endings
from saaransh.text.splitting.lines import cut_at_lines
from saaransh.text.splitting.unpunctuated import cut_unpunctuated
from saaransh.text.words import characters as kinds
from saaransh.text.words.lexicon import STOP_WORD


@dataclass(frozen=True)
class Batch:
    """Some or all of the sentences of a reading, grouped into articles.

    Each array is named for what one element is, then for what it holds. `article_sentence` and
    `sentence_word` are offsets, so they have one element more.
    """

    reading: Reading
    endings: Ints  # in `text`, just after each end mark that ends a sentence and what trails it
    suspects: Ints  # in `text`: see `sentence_suspect`
    article_sentence: Ints
    article_language: Ints
    sentence_start: Ints  # in `text`
    sentence_end: Ints
    sentence_tokens: Ints  # whitespace-separated words, which is what `--words` counts
    sentence_first_word: Ints  # in `reading.words`
    sentence_words: Ints
    sentence_debris: Bools

    def keep(self, sentence: Ints, article_sentence: Ints | None = None) -> Batch:
        """Only these sentences: in the same articles, or regrouped by new offsets."""
        if article_sentence is None:
            article_sentence = sentence.searchsorted(self.article_sentence)
            language = self.article_language
        else:
            language = self.article_language[self.sentence_article[sentence[article_sentence[:-1]]]]
        return replace(
            self,
            article_sentence=article_sentence,
            article_language=language,
            sentence_start=self.sentence_start[sentence],
            sentence_end=self.sentence_end[sentence],
            sentence_tokens=self.sentence_tokens[sentence],
            sentence_first_word=self.sentence_first_word[sentence],
            sentence_words=self.sentence_words[sentence],
            sentence_debris=self.sentence_debris[sentence],
        )

    def join(self, first: Ints) -> Batch:
        """Each of these sentences together with those up to the next. They must be adjacent."""
        last = np.append(first[1:], self.sentences) - 1
        return replace(
            self.keep(first),
            sentence_end=self.sentence_end[last],
            sentence_tokens=np.add.reduceat(self.sentence_tokens, first),
            sentence_words=np.add.reduceat(self.sentence_words, first),
        )

    def locate(self, position: Ints) -> tuple[Ints, Ints]:
        """Which of these positions are inside a sentence, and in which."""
        sentence = self.sentence_end.searchsorted(position, "right")
        inside = where(self.sentence_start.searchsorted(position, "right") > sentence)
        return inside, sentence[inside]

    @property
    def text(self) -> str:
        return self.reading.words.characters.text

    @property
    def articles(self) -> int:
        return len(self.article_language)

    @property
    def sentences(self) -> int:
        return len(self.sentence_start)

    @cached_property
    def article_sentences(self) -> Ints:
        return sizes_of(self.article_sentence)

    @cached_property
    def sentence_article(self) -> Ints:
        return owners(self.article_sentence)

    @cached_property
    def sentence_position(self) -> Ints:
        """Counted from 0 in its article."""
        return np.arange(self.sentences) - self.article_sentence[self.sentence_article]

    @cached_property
    def sentence_place(self) -> Ints:
        """Counted from 0 in its document, of which an article may have several."""
        document = self.reading.words.characters.text_at(self.sentence_start)
        in_document = np.arange(self.sentences) - document.searchsorted(document)
        place: Ints = np.minimum(self.sentence_position, in_document)
        return place

    @cached_property
    def sentence_document(self) -> Ints:
        """Its document, named by the first of that document's sentences here."""
        return np.arange(self.sentences) - self.sentence_place

    @cached_property
    def sentence_marked(self) -> Bools:
        """Whether it ends with an end mark, perhaps before a note number or an emoji."""
        end = self.sentence_end
        return self.endings.searchsorted(end, "right") > self.endings.searchsorted(end)

    @cached_property
    def sentence_suspect(self) -> Bools:
        """Whether it may open on another story's headline, which could not be split off."""
        start = self.sentence_start
        return self.suspects.searchsorted(start, "right") > self.suspects.searchsorted(start - 3)

    @cached_property
    def article_words(self) -> Ints:
        return sizes_of(self.sentence_word[self.article_sentence])

    @cached_property
    def article_is_joint(self) -> Bools:
        """Whether it is made of several documents."""
        return self.sentence_place[self.article_sentence[1:] - 1] < self.article_sentences - 1

    @cached_property
    def sentence_word(self) -> Ints:
        return offsets_of(self.sentence_words)

    @cached_property
    def sentence_words_skipped(self) -> Ints:
        """The reading's words before it that are not in the batch; equal for neighbours."""
        return self.sentence_first_word - self.sentence_word[:-1]

    @cached_property
    def word_source(self) -> Ints:
        """Its position in `reading.words`."""
        return spans(self.sentence_first_word, self.sentence_words)

    @cached_property
    def word_sentence(self) -> Ints:
        return np.arange(self.sentences).repeat(self.sentence_words)

    @cached_property
    def word_article(self) -> Ints:
        return self.sentence_article.repeat(self.sentence_words)

    @cached_property
    def word_hash(self) -> Hashes:
        return self.reading.words.hash[self.word_source]

    @cached_property
    def word_roles(self) -> Array:
        return self.reading.word_roles[self.word_source]

    @cached_property
    def word_is_stop(self) -> Bools:
        return (self.word_roles & STOP_WORD) > 0

    def sentence_texts(self, sentence: Ints) -> list[str]:
        """With runs of whitespace collapsed."""
        text, starts, ends = self.text, self.sentence_start[sentence], self.sentence_end[sentence]
        pairs = zip(starts.tolist(), ends.tolist(), strict=True)
        return [" ".join(text[start:end].split()) for start, end in pairs]


def read_batch(texts: Sequence[str], langs: Sequence[str | None] = ()) -> Batch:
    """Every sentence of each text. A language that is not given is detected."""
    reading = read(texts, langs)
    endings, links = find_endings(reading), link_tokens(reading)
    if len(links):
        endings = outside_links(reading, links, endings)
    cuts = cut_unpunctuated(reading, endings, cut_at_lines(reading, endings))
    debris = find_debris(reading, cuts, links)
    if reading.heading_end:
        cuts = merge(cuts, reading.heading_end)
    if len(debris.start):
        inside = debris.start.searchsorted(cuts) > debris.end.searchsorted(cuts, "right")
        cuts = merge(cuts[~inside], debris.start, debris.end)
    cuts = cuts[run_starts(cuts)]
    batch = _cut_up(reading, cuts, endings, debris)
    if np.count_nonzero(batch.sentence_words) < batch.sentences:
        return _cut_up(reading, _without_strays(batch, cuts), endings, debris)
    return batch


def _cut_up(reading: Reading, cuts: Ints, endings: Ints, debris: Debris) -> Batch:
    kind = reading.words.characters.kind
    ended = reading.token_end.searchsorted(cuts, "right")
    splits_token = np.minimum(kind[cuts - 1], kind.take(cuts, mode="clip")) > kinds.SPACE
    first_token, tokens = ended[:-1], sizes_of(ended) + splits_token[1:]
    piece = where(tokens > 0)
    first_token, tokens = first_token[piece], tokens[piece]
    start = np.maximum(reading.token_start[first_token], cuts[piece])
    end = np.minimum(reading.token_end[first_token + tokens - 1], cuts[piece + 1])

    is_debris = np.zeros(len(start), np.bool_)
    if len(debris.spot):
        is_debris[end.searchsorted(debris.spot, "right")] = True
    first_word = reading.words.start.searchsorted(start)
    return Batch(
        reading=reading,
        endings=endings,
        suspects=np.sort(debris.suspect),
        article_sentence=start.searchsorted(reading.words.characters.text_start),
        article_language=reading.text_language,
        sentence_start=start,
        sentence_end=end,
        sentence_tokens=tokens,
        sentence_first_word=first_word,
        sentence_words=np.concatenate((first_word[1:], [len(reading.words.start)])) - first_word,
        sentence_debris=is_debris,
    )


def _without_strays(batch: Batch, cuts: Ints) -> Ints:
    """A lone mark, quote or emoji stays with the sentence just before it on its line."""
    kind = batch.reading.words.characters.kind
    stray = where((batch.sentence_words[1:] == 0) & ~batch.sentence_debris[1:]) + 1
    start, previous_end = batch.sentence_start[stray], batch.sentence_end[stray - 1]
    near = (start - previous_end <= 1) & (kind[start - 1] >= kinds.SPACE)
    kept = np.ones(len(cuts), np.bool_)
    kept[cuts.searchsorted(previous_end[near])] = False
    kept[cuts.searchsorted(start[near], "right") - 1] = False
    return cuts[kept]
