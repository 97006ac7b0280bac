"""BERTScore (Zhang et al. 2020), without IDF weights or baseline rescaling.

Each token is matched to its closest on the other side, by the cosine of their contextual vectors.
Precision is the mean over the candidate's tokens, and recall over the reference's.
"""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
lazy from tqdm import tqdm

from saaransh.arrays import Floats
from saaransh.errors import ModelError, OptionError, require
from saaransh.evaluation.pairs import Candidates, References, make_pairs
from saaransh.evaluation.scores import Score, best_reference
from saaransh.version import __version__
lazy from saaransh.model import hub

DEFAULT_MODEL = "google-bert/bert-base-multilingual-cased"
DEFAULT_LAYER = 9
# A processor gains nothing from large batches, and loses by their padding.
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 1024, 16384


class BertScores(NamedTuple):
    score: Score
    truncated: int  # pairs with a text longer than the model reads


class _Embedded(NamedTuple):
    vectors: Any  # (tokens, width) a tensor with rows of unit length
    counted: Any  # (tokens,) false at the start and end markers, which can only be matched
    truncated: bool


class BertScorer:
    """Holds a model, given by hub name or folder. `layer` is 9, or the last if there are fewer."""

    def __init__(
        self, model: str | os.PathLike[str] = DEFAULT_MODEL, layer: int | None = None
    ) -> None:
        self._torch = require("torch", "neural")
        self._device = hub.best_device()
        self._tokenizer, self._model, self.layer = _load(model, layer, self._device)
        self.max_tokens = _max_tokens(self._tokenizer, self._model)
        self.signature = (
            f"bertscore|model:{os.fspath(model)}|layer:{self.layer}|idf:no|rescale:no"
            f"|saaransh:{__version__}"
        )

    def score(self, candidates: Candidates, references: References) -> BertScores:
        """Takes what `rouge` takes. Shows progress on a terminal."""
        pairs = make_pairs(candidates, references)
        values, truncated = [], []
        bar = tqdm(
            total=len(pairs.texts) // 2, desc="BERTScore", unit="pair", disable=None, leave=False
        )
        with bar, self._torch.inference_mode():
            for texts in pairs.chunks():
                embedded = self._embed(texts)
                for pair in zip(texts[::2], texts[1::2], strict=True):
                    candidate, reference = map(embedded.__getitem__, pair)
                    values.append(_match(candidate, reference))
                    truncated.append(candidate.truncated or reference.truncated)
                bar.update(len(texts) // 2)
        best: Floats = best_reference(np.array(values).T, pairs.candidate_pair)
        cut = np.logical_or.reduceat(truncated, pairs.candidate_pair[:-1])
        return BertScores(Score.of(best), int(cut.sum()))

    def _embed(self, texts: list[str]) -> dict[str, _Embedded]:
        distinct = list(dict.fromkeys(texts))
        ids = self._token_ids(distinct, self.max_tokens + 1)
        too_long = {text for text in distinct if len(ids[text]) > self.max_tokens}
        if too_long:
            ids |= self._token_ids(list(too_long), self.max_tokens)
        markers = (self._tokenizer.cls_token_id, self._tokenizer.sep_token_id)
        embedded = {}
        for batch in self._batches(ids):
            vectors = self._encode([ids[text] for text in batch])
            for text, rows in zip(batch, vectors, strict=True):
                counted = np.array([token not in markers for token in ids[text]], np.bool_)
                embedded[text] = _Embedded(rows[: len(counted)], counted, text in too_long)
        return embedded

    def _token_ids(self, texts: list[str], most: int) -> dict[str, list[int]]:
        # A lone surrogate cannot cross into the tokenizer.
        clean = [text.strip().encode(errors="ignore").decode() for text in texts]
        encoded = self._tokenizer(clean, truncation=True, max_length=most)
        return dict(zip(texts, encoded["input_ids"], strict=True))

    def _batches(self, ids: dict[str, list[int]]) -> Iterator[list[str]]:
        """Texts of like length, longest first."""
        tokens = _CPU_BATCH_TOKENS if self._device == "cpu" else _GPU_BATCH_TOKENS
        waiting = sorted(ids, key=lambda text: -len(ids[text]))
        while waiting:
            size = max(1, tokens // max(1, len(ids[waiting[0]])))
            yield waiting[:size]
            del waiting[:size]

    def _encode(self, rows: list[list[int]]) -> Any:
        width, pad = max(1, len(rows[0])), self._tokenizer.pad_token_id or 0
        ids = [row + [pad] * (width - len(row)) for row in rows]
        mask = [[1] * len(row) + [0] * (width - len(row)) for row in rows]
        states = self._model(
            input_ids=self._torch.tensor(ids, device=self._device),
            attention_mask=self._torch.tensor(mask, device=self._device),
        )[0]
        return self._torch.nn.functional.normalize(states, dim=-1)


def load_bert(
    wanted: bool, model: str | os.PathLike[str] | None, layer: int | None
) -> BertScorer | None:
    """Naming a model or a layer asks for it too."""
    if not wanted and model is None and layer is None:
        return None
    return BertScorer(model or DEFAULT_MODEL, layer)


def _match(candidate: _Embedded, reference: _Embedded) -> tuple[float, float, float]:
    if not candidate.counted.any() or not reference.counted.any():
        return 0.0, 0.0, 0.0
    cosine = (candidate.vectors @ reference.vectors.T).cpu().numpy()
    precision = float(cosine.max(axis=1)[candidate.counted].mean())
    recall = float(cosine.max(axis=0)[reference.counted].mean())
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


def _load(name: str | os.PathLike[str], layer: int | None, device: str) -> tuple[Any, Any, int]:
    """The tokenizer, the encoder without the layers above `layer`, and that layer."""
    transformers, folder = require("transformers", "neural"), hub.local_model(name)
    with hub.loading(name):
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        layers = config.num_hidden_layers
        layer = min(DEFAULT_LAYER, layers) if layer is None else layer
        if not 0 <= layer <= layers:
            raise OptionError(f"{name} has no layer {layer}. Give one from 0 to {layers}.")
        config.num_hidden_layers = layer
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model, report = transformers.AutoModel.from_pretrained(
            folder,
            config=config,
            dtype="float32",
            output_loading_info=True,
            trust_remote_code=False,
        )
    # Transformers makes up what a folder lacks, and the scores would be noise.
    if any("pooler" not in key for key in report["missing_keys"]):
        raise ModelError(f"{name} lacks some of its weights. Give a complete model.")
    hub.check_tokenizer(tokenizer, name)
    encoder = model.get_encoder() if config.is_encoder_decoder else model
    return tokenizer, encoder.to(device).eval(), layer


def _max_tokens(tokenizer: Any, model: Any) -> int:
    positions = getattr(model.config, "max_position_embeddings", 512)
    # RoBERTa numbers its positions from after the padding token.
    reserved = getattr(getattr(model, "embeddings", None), "padding_idx", -1) + 1
    return int(min(tokenizer.model_max_length, positions - reserved))
