"""Rebuilds the networks that find sentence ends in unpunctuated text. It needs PyTorch.

Any punctuated text teaches it. Of NTREX it reads only the documents at even positions, without
every fourth of those, on which the settings were chosen. `sentences.py` scores the odd ones.
"""

import random
import unicodedata
from collections import defaultdict
from itertools import batched
from typing import NamedTuple

import corpus
import numpy as np
import torch
from sentences import END_MARK, gold_documents
from torch.nn import functional

from saaransh.arrays import HashIndex, spans
from saaransh.text.sentences import read_batch
from saaransh.text.splitting.pauses import NETWORKS, REACHES, VECTOR_STEP, WEIGHTS, word_traits
from saaransh.text.words.hashing import read_words

SET_WORDS, DOCUMENT_CHARS = 400_000, 20_000  # at most
NTREX_COPIES = 2  # it is the only news in some languages, and its labels are people's
MOST_TRAITS, VECTOR_WIDTH, WIDTH = 70_000, 24, 48
WINDOWS, WINDOW_WORDS = 32, 96


class Recipe(NamedTuple):
    """What keeps a network from learning by heart."""

    steps: int
    seen: float  # the share of traits that are not hidden at a step
    rare_count: float  # one that occurs so often is hidden half of the remaining time
    dropout: float
    vector_decay: float
    layer_decay: float
    shuffles: bool


RECIPES = {
    "close": Recipe(9000, NETWORKS["close"], 0, 0.1, 0.01, 0.01, shuffles=False),
    "wary": Recipe(10_000, NETWORKS["wary"], 12, 0.15, 0.2, 0.1, shuffles=True),
}


def punctuated_documents():
    """{lang: documents, each a list of sentences}"""
    found = defaultdict(list)
    sets = corpus.sets("labelled") | corpus.sets("headlines")
    texts = {name: [row["text"] for row in rows] for name, rows in sets.items()}
    texts |= {f"summaries.{n}": [row.get("summary", "") for row in sets[n]] for n in sets}
    for name, rows in corpus.sets("questions").items():
        texts[name] = list(dict.fromkeys(row["text"] for row in rows))
    texts |= {f"ilsum2022.{lang}": corpus.ilsum_articles(lang) for lang in ("hi", "gu", "en")}
    for name, each in texts.items():
        lang, words = name.rpartition(".")[2], 0
        for some in batched(each, 20, strict=False):
            if words > SET_WORDS:
                break
            batch = read_batch([text[:DOCUMENT_CHARS] for text in some], [lang] * len(some))
            batch = batch.keep(np.flatnonzero(~batch.sentence_debris & (batch.sentence_words < 80)))
            words += batch.sentence_words.sum()
            for article in np.split(np.arange(batch.sentences), batch.article_sentence[1:-1]):
                found[lang].append(list(filter(END_MARK.search, batch.sentence_texts(article))))
    for lang, documents in found.items():  # a summary is often its article's own sentences
        seen = set()
        found[lang] = [[s for s in each if not (s in seen or seen.add(s))] for each in documents]
    for lang, documents in gold_documents(first=0).items():
        found[lang] += [each for at, each in enumerate(documents) if at % 4] * NTREX_COPIES
    return found


def labelled_words(documents):
    """(words, traits), and whether a sentence ends with each word."""
    signs = [at for at in range(0x2100) if unicodedata.category(chr(at))[0] == "P"]
    no_signs, traits, ends = dict.fromkeys(signs), [], []
    for sentences in filter(None, documents):
        # Transcripts come with and without capitals, apostrophes and hyphens.
        if random.random() < 0.5:
            sentences = [sentence.translate(no_signs) for sentence in sentences]
        if random.random() < 0.75:
            sentences = [sentence.lower() for sentence in sentences]
        words = read_words(sentences)
        traits.append(word_traits(words, 0, len(words.start)))
        ends.append(np.isin(np.arange(len(words.start)) + 1, words.text_word))
    return np.concatenate(traits), np.concatenate(ends)


def common_traits(languages):
    """The commonest, sorted. A language with little text still gets its share."""
    hashes, counts = zip(*(np.unique(t, return_counts=True) for t, _ in languages), strict=True)
    weights = [(count - 2).clip(0) / count.sum() ** 0.5 for count in counts]
    distinct, trait = np.unique(np.concatenate(hashes), return_inverse=True)
    weight = np.bincount(trait, np.concatenate(weights))
    return np.sort(distinct[np.argsort(-weight, kind="stable")[:MOST_TRAITS]])


def shuffled(ends, sizes, draw):
    """The words, with each language's sentences in a new order: every end meets new openings."""
    stop = np.flatnonzero(ends) + 1
    length = np.diff(stop, prepend=0)
    order = np.lexsort((draw.random(len(stop)), sizes.cumsum().searchsorted(stop)))
    return spans((stop - length)[order], length[order])


def log_odds(weights, traits, dropout):
    """As in `pauses`, for (windows, words, traits)."""
    vectors = functional.embedding_bag(
        traits.flatten(0, 1), weights["vectors"], mode="sum", padding_idx=-1
    )
    state = functional.dropout(vectors.unflatten(0, traits.shape[:2]), dropout) @ weights["entry"]
    for reach, matrix, bias in zip(REACHES, weights["layers"], weights["biases"], strict=True):
        padded = functional.pad(state, (0, 0, reach, reach))
        around = torch.cat((padded[:, : -2 * reach], state, padded[:, 2 * reach :]), dim=2)
        value, gate = (around @ matrix + bias).chunk(2, dim=2)
        state = state + value * gate.tanh()
    return state @ weights["exit"] + weights["exit_bias"]


def fit(languages, known, recipe):
    weights = {
        "vectors": torch.randn(len(known) + 1, VECTOR_WIDTH) * 0.05,  # the last is for unknowns
        "entry": torch.randn(VECTOR_WIDTH, WIDTH) * VECTOR_WIDTH**-0.5,
        "layers": torch.randn(len(REACHES), 3 * WIDTH, 2 * WIDTH) * (6 * WIDTH) ** -0.5,
        "biases": torch.arange(2.0).repeat_interleave(WIDTH).repeat(len(REACHES), 1) / 2,
        "exit": torch.randn(WIDTH) * 0.05,
        "exit_bias": torch.tensor(-2.5),
    }
    weights["vectors"][-1] = 0
    vectors, *others = (each.requires_grad_() for each in weights.values())
    groups = [
        {"params": [vectors], "weight_decay": recipe.vector_decay},
        {"params": others, "weight_decay": recipe.layer_decay},
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, [0.012, 0.003], recipe.steps, pct_start=0.05
    )
    traits, ends = map(np.concatenate, zip(*languages, strict=True))
    traits = HashIndex(known).find(traits.ravel()).reshape(traits.shape)
    count = np.bincount(traits.ravel()).clip(1)
    kept = recipe.seen * count / (recipe.rare_count + count)
    sizes = np.array([len(each) for _, each in languages])
    share, draw = sizes**0.8 / (sizes**0.8).sum(), np.random.default_rng(0)
    order = np.arange(len(ends))
    for step in range(recipe.steps):
        if recipe.shuffles and step % 100 == 0:
            order = shuffled(ends, sizes, draw)
        language = draw.choice(len(sizes), WINDOWS, p=share)
        first = (sizes.cumsum() - sizes)[language] + draw.integers(sizes[language] - WINDOW_WORDS)
        word = order[first[:, None] + np.arange(WINDOW_WORDS)]
        seen = traits[word]
        seen[draw.random(seen.shape) > kept[seen]] = len(known)
        optimizer.zero_grad()
        found = log_odds(weights, torch.tensor(seen), recipe.dropout)
        right = torch.tensor(ends[word]).float()
        functional.binary_cross_entropy_with_logits(found, right).backward()
        torch.nn.utils.clip_grad_norm_(others, 1)
        optimizer.step()
        schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


def main():
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    languages = {lang: labelled_words(each) for lang, each in punctuated_documents().items()}
    print("Words:", {lang: len(ends) for lang, (_, ends) in languages.items()}, flush=True)
    known = common_traits(languages.values())
    stored = {}
    for network, recipe in RECIPES.items():
        weights = fit(list(languages.values()), known, recipe) | {"traits": known}
        steps = (weights["vectors"] / VECTOR_STEP).round()
        weights["vectors"] = steps.clip(-127, 127).astype(np.int8)
        stored |= {f"{network}_{name}": each for name, each in weights.items()}
    np.savez_compressed(WEIGHTS, **stored)


if __name__ == "__main__":
    main()
