"""Keywords beside YAKE's: how many of the top five are in a headline that neither has seen."""

import time

import corpus
import numpy as np
from timing import in_peers, print_table

from saaransh.pipeline.engine import candidate_batch
from saaransh.pipeline.inputs import Article, in_batches
from saaransh.pipeline.stream import read_articles
from saaransh.terms.keywords import keyphrases
from saaransh.text.languages import languages
from saaransh.text.words.hashing import read_words

TOP = 5
# The longest phrase, and whether it gets our stop words: it has none for most of these languages.
YAKE = {
    "YAKE, its defaults": (3, False),
    "YAKE, single words": (1, False),
    "YAKE, single words and our stop words": (1, True),
}


def ours(texts_by_lang):
    """In batches, from raw text, with the language detected and no word met before."""
    start, found = time.process_time(), {}
    for lang, texts in texts_by_lang.items():
        batches = (
            candidate_batch(read_articles(b), {})[0] for b in in_batches(map(Article, texts))
        )
        found[lang] = [each for batch in batches for each in keyphrases(batch, TOP)]
    return found, time.process_time() - start


def share_in_headline(rows, found):
    """A keyword counts if the headline has each of its words, in the same form."""
    hits = 0
    for row, keywords in zip(rows, found, strict=True):
        words = read_words([row["title"], *keywords])
        title, *own = (set(each.tolist()) for each in np.split(words.hash, words.text_word[1:-1]))
        hits += sum(bool(each) and each <= title for each in own)
    return hits / (TOP * len(rows))


def main(most=150):
    # The even rows were tuned on. A text that holds its headline would give it away.
    sets = {
        name[-2:]: [row for row in rows[1::2] if row["title"].strip() not in row["text"]][:most]
        for name, rows in corpus.sets("headlines").items()
    }
    texts = {lang: [row["text"] for row in rows] for lang, rows in sets.items()}
    stop_words = {each.code: set(each.stop_words.split()) for each in languages()}
    read_articles([Article("Loading the word lists is not timed, for either.")])
    runs = {"Saaransh": ours(texts)}
    for name, (longest, helped) in YAKE.items():
        runs[name] = in_peers(
            "yake_keywords.extract", texts, stop_words if helped else {}, longest, TOP
        )
    count = sum(map(len, sets.values()))
    shares = {
        name: [share_in_headline(rows, found[lang]) for lang, rows in sets.items()]
        for name, (found, _) in runs.items()
    }
    print_table(
        f"Share of the top five keywords that are in the headline ({count} articles)",
        ["", *sets, "Mean", "Ours to it", "ms an article", "It to ours"],
        [
            [
                name,
                *(f"{share:.0%}" for share in shares[name]),
                f"{np.mean(shares[name]):.1%}",
                f"{np.mean(shares['Saaransh']) / np.mean(shares[name]):.2f}x",
                f"{seconds / count * 1e3:.2f}",
                f"{seconds / runs['Saaransh'][1]:.1f}x",
            ]
            for name, (_, seconds) in runs.items()
        ],
    )


if __name__ == "__main__":
    main()
