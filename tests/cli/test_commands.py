"""The commands `summarize` and `split`, run as users run them."""

import json
import os
import subprocess
import sys

import pytest

import saaransh

BAKERY = [
    "Nila opened a bakery.",
    "The bakery sells millet bread.",
    "Her neighbours love the bread.",
]


def python(code, *args, cwd, **env):
    return subprocess.run(
        [sys.executable, "-c", f"import sys\n{code}\nfrom saaransh.cli import main; main()", *args],
        capture_output=True,
        cwd=cwd,
        env=os.environ | env,
        check=False,
    )


@pytest.fixture
def bakery(tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(BAKERY))
    return "a.txt"


def test_summarize_prints_what_the_library_gives(run, samples):
    title, text = samples["hi"]
    expected = saaransh.summarize(text, title=title, words=30)
    flags = ("--words", 30, "--title", title)
    done = run("summarize", *flags, stdin=text)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{expected}\n", "")
    assert (
        json.loads(run("summarize", "-", *flags, "--format", "json", stdin=text).stdout)
        == expected.to_dict()
    )


@pytest.mark.parametrize("command", ["summarize", "split"])
def test_offsets_index_the_text_as_given(run, tmp_path, command):
    text = "\r\n पुल बना।\r\n\r\nगा\u09dcি 😀 आई।\r\nकिसान खुश हैं।"
    (tmp_path / "a.txt").write_bytes(text.encode())
    result = json.loads(run(command, "a.txt", "--format", "json").stdout)
    assert result["lang"] == "hi"
    assert len(result["sentences"]) == 3
    assert all(text[s["start"] : s["end"]] == s["text"] for s in result["sentences"])


def test_split_prints_a_sentence_a_line(run):
    done = run("split", stdin="Dr. Rao came by\nthe night bus. He left.")
    assert done.stdout == "Dr. Rao came by the night bus.\nHe left.\n"


def test_several_documents_name_their_sources(run, tmp_path, bakery):
    (tmp_path / "b.md").write_text(f"{BAKERY[0]} It opens at **six** daily.")
    flags = ("summarize", bakery, "b.md", "--ratio", 1)
    lines = [*(f"{sentence} [a.txt]" for sentence in BAKERY), "It opens at six daily. [b.md]"]
    assert run(*flags).stdout.splitlines() == lines
    sentences = json.loads(run(*flags, "--format", "json").stdout)["sentences"]
    assert [s["source"] for s in sentences] == ["a.txt"] * 3 + ["b.md"] * 2
    assert len(run("summarize", bakery, "b.md", "--words", 2).stdout.split()) == 3


def test_a_query_that_matches_nothing_is_reported(run, bakery):
    done = run("summarize", bakery, "--sentences", 1, "--query", "volcano")
    assert "matched nothing" in done.stderr
    assert done.stdout == run("summarize", bakery, "--sentences", 1).stdout
    assert run("summarize", bakery, "--query", "millet").stderr == ""


def test_a_piped_web_page_is_read_with_nothing_on_standard_error(run):
    pytest.importorskip("trafilatura")
    done = run("split", stdin="<!DOCTYPE html><html><p>The <b>lake</b> is full.</p></html>")
    assert (done.stdout, done.stderr) == ("The lake is full.\n", "")


def test_encoding_can_be_named(run, tmp_path):
    (tmp_path / "a.txt").write_bytes("پل بن گیا".encode("utf-16-be"))
    assert run("split", "a.txt", "--encoding", "utf-16-be").stdout == "پل بن گیا\n"


@pytest.mark.parametrize(
    ("args", "data", "cause"),
    [
        ("summarize", None, "no words in standard input"),
        ("split a.txt", b" ...\n", "no words in a.txt"),
        ("summarize a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "damaged"),
        ("summarize a.txt", b"???? ??? ????? ???? ???", "letters were lost"),
        ("summarize none.txt", None, "Cannot read none.txt"),
        ("split .", None, "is a folder"),
        ("summarize a.CSV", b"id,text\n1,Words.", "saaransh batch a.CSV"),
        ("summarize a.doc", b"Words.", "Save it as DOCX"),
        ("summarize --method best", None, "Use one of"),
        ("split --lang xx", None, "Unknown language"),
        ("summarize --words 5 --ratio 0.5", None, "Give only one"),
        ("summarize --words many", None, "--words"),
    ],
)
def test_bad_input_gets_one_line(run, tmp_path, args, data, cause):
    if data:
        (tmp_path / args.split()[1]).write_bytes(data)
    done = run(*args.split())
    assert done.returncode and not done.stdout
    assert cause in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize(("name", "module"), [("a.pdf", "playa"), ("a.html", "trafilatura")])
def test_a_missing_extra_names_the_install_command(tmp_path, name, module):
    (tmp_path / name).write_text("Words.")
    done = python(f"sys.modules['{module}'] = None", "summarize", name, cwd=tmp_path)
    assert done.returncode == 1 and done.stderr.endswith(b'pip install ".[documents]"\n')


def test_plain_text_imports_no_other_reader(tmp_path, bakery):
    code = "import atexit; atexit.register(lambda: print(*sys.modules))"
    loaded = set(python(code, "summarize", bakery, cwd=tmp_path).stdout.decode().split())
    assert "numpy" in loaded
    assert not loaded & {
        "markdown_it",
        "lxml",
        "playa",
        "urllib.request",
        "tqdm",
        "scipy",
        "multiprocessing",
    }


def test_ties_fall_the_same_way_in_every_process(run):
    text = "Otters chase crabs. Crabs chase snails. Snails chase beetles. Beetles chase otters."
    seeds = (os.environ | {"PYTHONHASHSEED": str(seed)} for seed in range(10))
    (summary,) = {run("summarize", "--sentences", 2, stdin=text, env=env).stdout for env in seeds}
    assert summary.count(".") == 2


def test_needs_no_network_and_no_home(tmp_path, bakery):
    (home := tmp_path / "home").mkdir()
    code = (
        "import os; sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(9))"
    )
    done = python(code, "summarize", bakery, "--sentences", "1", cwd=tmp_path, HOME=str(home))
    assert done.returncode == 0 and done.stdout.decode().strip() in BAKERY
    assert not list(home.iterdir())


def test_output_is_utf8_in_any_locale(tmp_path):
    text = "स्कूल कल खुलेगा। बच्चे खुश हैं।"
    (tmp_path / "a.txt").write_bytes(text.encode())
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = python("", "summarize", "a.txt", "--ratio", "1.0", cwd=tmp_path, **locale)
    assert (done.returncode, done.stdout.decode().strip()) == (0, text)
