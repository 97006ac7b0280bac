"""Saaransh as users install it: in new environments, then run with no network and an empty home.

These need Linux, git and the package index, and take minutes, so `make test` leaves them out.
"""

import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import docx
import pytest
from example_files import write_example_files

ROOT = Path(__file__).parents[1]
PLAIN_MEGABYTES = 430  # 0.1.0 takes 424 on Python 3.15
# A network namespace of its own, which has nothing but the loopback.
OFFLINE = ["unshare", "--map-root-user", "--net", "bash", "-euo", "pipefail", "-c"]

MAIN_JOB = """
saaransh --help
saaransh summarize hi.txt --format json | grep '"lang": "hi"'
for format in csv tsv jsonl xlsx parquet; do
    saaransh batch articles.csv -o summaries.$format
    saaransh evaluate summaries.$format articles.csv | grep ROUGE-1
done
saaransh compare articles.csv --methods paper --report report.html
test -s report.html
"""
EXTRA_JOBS = {
    "documents": """
        saaransh summarize hi-chromium.pdf | grep .
        echo "<html><body><article><p>$(cat en.txt)</p></article></body></html>" > en.html
        saaransh summarize en.html | grep .
        python -c "import pypdfium2; pypdfium2.PdfDocument('hi-chromium.pdf')[0].render(3).to_pil().save('a.png')"
        saaransh summarize a.png --format json | grep '"lang": "hi"'
        saaransh summarize a.docx | grep 'Birds are back.'
    """,
    "mcp": """
python - <<'END'
import asyncio

from mcp import Client, StdioServerParameters


async def main():
    async with Client(StdioServerParameters(command="saaransh", args=["mcp"])) as client:
        reply = await client.call_tool("summarize", {"text": "Birds are back."})
        assert reply.structured_content["text"] == "Birds are back."


asyncio.run(main())
END
    """,
    "neural": """
python - <<'END'
from sentence_transformers import SentenceTransformer
from transformers import BertConfig, BertModel, BertTokenizer

words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "lake"]
BertTokenizer(vocab={word: at for at, word in enumerate(words)}).save_pretrained("tiny")
config = BertConfig(vocab_size=6, hidden_size=12, num_hidden_layers=1, intermediate_size=12)
BertModel(config).save_pretrained("tiny")
assert SentenceTransformer("./tiny").encode(["lake"]).shape == (1, 12)
END
saaransh evaluate train.csv train.csv --bertscore-model ./tiny --bertscore-layer 1 | grep BERTScore
saaransh summarize en.txt --method hybrid --encoder ./tiny | grep .
    """,
    "plot": """
        python -c "from matplotlib import pyplot; pyplot.plot([1, 2]); pyplot.savefig('chart.svg')"
        test -s chart.svg
    """,
    "spark": """
SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 python - <<'END'
import saaransh

frame = saaransh.spark.local_session().createDataFrame([("Birds are back.",)], ["text"])
assert saaransh.spark.summarize(frame).first().summary == "Birds are back."
END
    """,
    "tokens": f"""
        saaransh summarize en.txt --tokens 60 --tokenizer {ROOT}/tests/stored/encoder | grep .
    """,
    "train": """
        saaransh train labelled.csv -o model.npz
        saaransh summarize hi.txt --model model.npz | grep .
    """,
    "web": """
saaransh serve --port 8000 > server.log 2>&1 &
trap 'kill $!; wait; cat server.log >&2' EXIT
until grep -s http:// server.log; do kill -0 $!; sleep 0.2; done
python - <<'END'
import json
from urllib.request import Request, urlopen

assert b"Saaransh" in urlopen("http://127.0.0.1:8000").read()
body, headers = b'{"text": "Birds are back."}', {"Content-Type": "application/json"}
reply = urlopen(Request("http://127.0.0.1:8000/api/summarize", body, headers))
assert json.load(reply)["text"] == "Birds are back."
END
    """,
}


def call(*command, **settings):
    settings = {"cwd": ROOT, "timeout": 1200} | settings
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def installed(folder, *arguments):
    environment = folder / "environment"
    try:
        call(sys.executable, "-m", "venv", environment)
        call(environment / "bin" / "pip", "install", *arguments)
        yield environment
    finally:
        shutil.rmtree(environment)


def run_offline(environment, script):
    home, work = environment.parent / "home", environment.parent / "work"
    home.mkdir()
    work.mkdir()
    write_example_files(work)
    shutil.copy(ROOT / "tests" / "files" / "documents" / "pdfs" / "hi-chromium.pdf", work)
    word_file = docx.Document()
    word_file.add_paragraph("Birds are back.")
    word_file.save(work / "a.docx")
    settings = {"HOME": str(home), "PATH": f"{environment}/bin:/usr/bin:/bin:/usr/sbin:/sbin"}
    call(*OFFLINE, f"ip link set lo up\n{script}", cwd=work, env=settings, timeout=300)
    return home


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_carries_every_file_of_the_package(wheel):
    tracked = call("git", "ls-files", cwd=ROOT / "src").splitlines()
    assert "saaransh/py.typed" in tracked
    with zipfile.ZipFile(wheel) as archive:
        assert set(tracked) - set(archive.namelist()) == set()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_plain_install_is_light_and_does_the_main_job(source, wheel, tmp_path, capsys):
    with installed(tmp_path, wheel if source == "wheel" else f"git+{ROOT.as_uri()}") as environment:
        megabytes = int(call("du", "-s", "--block-size=MB", environment).partition("MB")[0])
        with capsys.disabled():
            print(f"({megabytes} MB) ", end="")
        assert megabytes < PLAIN_MEGABYTES
        packages = {path.name for path in environment.glob("lib/*/site-packages/*")}
        assert packages & {"numpy", "torch", "sklearn"} == {"numpy"}
        home = run_offline(environment, MAIN_JOB)
        assert list(home.iterdir()) == []


@pytest.mark.parametrize("extra", EXTRA_JOBS)
def test_an_extra_works_alone(extra, wheel, tmp_path):
    with installed(tmp_path, "--no-compile", f"{wheel}[{extra}]") as environment:
        run_offline(environment, EXTRA_JOBS[extra])
