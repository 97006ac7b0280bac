"""Models that a released Saaransh wrote keep their meaning.

Version 0.1.0 trained both on the bundled samples, and gave the scores in `scores.json`.
`encoder` is a miniature one with random weights. Never make these files again.
"""

import json
from pathlib import Path

import pytest

from saaransh import summarize, summarize_documents

HERE = Path(__file__).parent
SCORES = json.loads((HERE / "scores.json").read_text())


@pytest.mark.parametrize("case", SCORES)
def test_a_format_1_model_scores_as_when_it_was_made(case, samples, monkeypatch):
    method, name = case.split()
    if method == "hybrid":
        pytest.importorskip("sentence_transformers")
    monkeypatch.chdir(HERE)  # the model names its encoder by a relative path
    options = {"method": method, "model": f"{method}-format-1.npz"}
    if name == "documents":
        summary = summarize_documents([samples[lang][1] for lang in ("hi", "mr", "ne")], **options)
    elif name == "long":
        summary = summarize("\n\n".join(text for _, text in samples.values()), **options)
    else:
        summary = summarize(samples[name][1], title=samples[name][0], **options)
    # PyTorch rounds in its own way on each processor.
    tolerance = 0.02 if method == "hybrid" else 1e-4
    scores = [sentence.score for sentence in summary.sentences]
    assert scores == pytest.approx(SCORES[case], abs=tolerance)
