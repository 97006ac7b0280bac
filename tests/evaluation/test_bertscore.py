import json
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from saaransh import ModelError, OptionError
from saaransh.cli import saaransh
from saaransh.evaluation.bertscore import BertScorer
from saaransh.model import hub

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
huggingface_hub = pytest.importorskip("huggingface_hub")

WORDS = ["टीम", "मैच", "जीत", "गई", "बारिश", "से", "फसल", "डूब", "आज", "।"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    ids = {word: at for at, word in enumerate(vocabulary)}
    transformers.BertTokenizer(vocab=ids, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(ids),
        hidden_size=16,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=32,
        initializer_range=0.5,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def scorer(folder):
    return BertScorer(folder, layer=2)


def test_batches_equal_the_definition_on_each_pair(folder, scorer):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)

    def vectors(text):
        output = model(**tokenizer(text, return_tensors="pt"), output_hidden_states=True)
        return output.hidden_states[2][0].detach()

    candidates = ["टीम मैच जीत गई।", "आज", "फसल डूब गई। आज बारिश से टीम"]
    references = ["बारिश से फसल डूब गई।", "आज मैच", "आज"]
    scores = scorer.score(candidates, references).score.per_pair
    for at, (ours, theirs) in enumerate(zip(candidates, references, strict=True)):
        cosine = torch.cosine_similarity(vectors(ours)[:, None], vectors(theirs)[None], dim=2)
        p, r = cosine.amax(1)[1:-1].mean().item(), cosine.amax(0)[1:-1].mean().item()
        assert [part[at] for part in scores] == pytest.approx([p, r, 2 * p * r / (p + r)], abs=1e-5)


def test_an_empty_candidate_scores_zero(scorer):
    score = scorer.score(["", None, "\ud800"], ["இன்று மழை பெய்தது."] * 3).score
    assert (score.precision, score.recall, score.f1) == (0, 0, 0)


def test_the_best_reference_counts(scorer):
    assert scorer.score(["टीम जीत"], [["फसल", "टीम जीत"]]).score.f1 == pytest.approx(1)


def test_only_texts_past_the_limit_count_as_truncated(scorer):
    assert (
        scorer.score(["आज " * 30, "आज " * 31, "आज"], ["आज", "आज", ["से " * 40] * 2]).truncated == 2
    )


def test_the_commands_say_how_many_pairs_were_too_long(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opening = "आज सुबह मौसम साफ था। " * 150
    (tmp_path / "a.txt").write_text(opening + "टीम मैच जीत गई।", encoding="utf-8")
    (tmp_path / "b.txt").write_text(opening + "बारिश से फसल डूब गई।", encoding="utf-8")
    (tmp_path / "c.csv").write_text("text,summary\nटीम जीत गई। फसल डूब गई।,फसल डूब गई।", "utf-8")

    def output(*args):
        return CliRunner().invoke(saaransh, [*args, "--bertscore-model", str(folder)]).stdout

    assert "longer than BERTScore's model reads: 1" in output("evaluate", "a.txt", "b.txt")
    result = json.loads(output("evaluate", "a.txt", "b.txt", "--format", "json"))
    assert (result["bertscore_truncated"], "layer:3" in result["signature"]) == (1, True)
    result = json.loads(output("compare", "c.csv", "--methods", "lead", "--format", "json"))
    lead, ceiling = (row["bertscore"]["f1"] for row in result["tables"][0]["methods"])
    assert lead < 0.99 < ceiling


def test_a_layer_that_is_not_there(folder):
    with pytest.raises(OptionError, match="from 0 to 3"):
        BertScorer(folder, layer=9)


@pytest.mark.parametrize("lost", ["tokenizer*", "model.safetensors", "config.json"])
def test_an_incomplete_folder_is_refused(folder, tmp_path, lost):
    shutil.copytree(folder, tmp_path / "part", ignore=shutil.ignore_patterns(lost))
    with pytest.raises(ModelError, match="part") as caught:
        BertScorer(tmp_path / "part")
    assert "\n" not in str(caught.value)


def test_a_path_is_never_looked_up_on_the_hub(tmp_path):
    with pytest.raises(ModelError, match="not a folder"):
        hub.local_model(tmp_path / "absent")


@pytest.fixture
def offline(monkeypatch, tmp_path):
    def refuse(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "model_info", refuse)


def test_a_cached_model_needs_no_network(offline, folder, tmp_path):
    with pytest.raises(ModelError, match="Connect to the network once"):
        hub.local_model("some/model")
    cache = tmp_path / "models--some--model"
    shutil.copytree(folder, cache / "snapshots" / "abc")
    (cache / "refs").mkdir()
    (cache / "refs" / "main").write_text("abc")
    assert hub.local_model("some/model") == cache / "snapshots" / "abc"


def test_a_download_is_announced_and_takes_one_weight_format(offline, monkeypatch, capsys):
    names = ["config.json", "model.safetensors", "pytorch_model.bin", "onnx/config.json"]
    files = [SimpleNamespace(rfilename=name) for name in names]
    fetched = []
    monkeypatch.setattr(
        huggingface_hub, "get_hf_file_metadata", lambda _: SimpleNamespace(size=5e6)
    )
    monkeypatch.setattr(
        huggingface_hub, "model_info", lambda *a, **k: SimpleNamespace(siblings=files)
    )
    monkeypatch.setattr(
        huggingface_hub,
        "snapshot_download",
        lambda _, allow_patterns: fetched.extend(allow_patterns),
    )
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, name: f"there/{name}")
    assert hub.local_model("some/model").name == "there"
    assert fetched == ["model.safetensors"]
    assert "some/model (10 MB)" in capsys.readouterr().err
