"""The manual: its examples run, the output it shows is real, and its links lead somewhere.

A page's `python` and `sh` blocks run top to bottom in one folder, the Python ones in one
namespace. A `text` block is an example's output if the one paragraph between them ends in "prints:".
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import pytest
from example_files import write_example_files
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNER = """
import json, subprocess, sys

names = {"__name__": "__main__"}
for language, code, line, _ in json.load(sys.stdin):
    if language == "python":
        exec(compile("\\n" * line + code, "the page", "exec"), names)
    elif subprocess.run(["bash", "-e", "-c", code]).returncode:
        sys.exit(f"The example at line {line} failed.")
    print(end="\\0", flush=True)
"""
ABSENT = re.compile(r"This needs the '\w+' extra|No module named '(datasets|pandas|polars)'")


class Example(NamedTuple):
    language: str
    code: str
    line: int
    prints: str | None


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    blocks = [token for token in parse(page) if token.type in ("fence", "inline")]
    return [
        Example(block.info, block.content, block.map[0] + 1, shown_output(blocks[at + 1 : at + 3]))
        for at, block in enumerate(blocks)
        if block.info in ("python", "sh")
    ]


def shown_output(following):
    match following:
        case [words, block] if words.content.endswith("prints:") and block.info == "text":
            return block.content
    return None


def check_examples(page, folder):
    write_example_files(folder)
    found = examples(page)
    settings = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONUTF8": "1",
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(folder / ".hub"),
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    done = subprocess.run(
        [sys.executable, "-c", RUNNER],
        input=json.dumps(found),
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | settings,
        timeout=600,
        check=False,
    )
    if done.returncode and (absent := ABSENT.search(done.stderr)):
        pytest.skip(f"{page.name}: {absent[0]}")
    assert done.returncode == 0, done.stderr
    for example, printed in zip(found, done.stdout.split("\0")[:-1], strict=True):
        if example.prints is not None:
            assert trimmed(printed) == trimmed(example.prints), f"{page.name}:{example.line}"


def trimmed(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    tokens = parse(page)
    titles = [tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    inline = (child for token in parse(page) for child in token.children or ())
    links = filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline))
    return [link for link in links if not leads_somewhere(page, urlsplit(link))]


def leads_somewhere(page, link):
    if link.scheme:
        return True
    target = page.parent / unquote(link.path) if link.path else page
    if link.fragment and target.suffix == ".md":
        return target.is_file() and unquote(link.fragment) in anchors(target)
    return target.exists()


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, tmp_path):
    check_examples(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


@pytest.mark.parametrize(
    "fault",
    [
        "```sh\nfalse\ntrue\n```",
        "```python\n1 / 0\n```",
        "```sh\necho 1\n```\n\nIt prints:\n\n```text\n2\n```",
    ],
)
def test_a_wrong_example_is_caught(fault, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(fault)
    with pytest.raises(AssertionError):
        check_examples(page, tmp_path)


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`\n[a](#a-title) [b](page.md#other) [c](gone.md) ![d](gone.png)")
    assert broken_links(page) == ["page.md#other", "gone.md", "gone.png"]
