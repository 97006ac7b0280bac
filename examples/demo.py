"""Summarize the bundled articles in the paper's seven languages."""

import sys
from importlib.resources import files

import saaransh

LANGUAGES = {
    "hi": "Hindi",
    "gu": "Gujarati",
    "bn": "Bengali",
    "ta": "Tamil",
    "te": "Telugu",
    "kn": "Kannada",
    "en": "English",
}
WORDS = 40


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")
    print(f"Summaries of at most {WORDS} words. The articles are model-written, not real news.")
    for code in LANGUAGES:
        sample = files("saaransh") / "samples" / f"{code}.txt"
        title, text = sample.read_text(encoding="utf-8").split("\n\n", 1)
        summary = saaransh.summarize(text, title=title, words=WORDS)
        print(f"\n{LANGUAGES[summary.lang]}: {title}")
        print(f"{len(text.split())} words -> {len(summary.text.split())}")
        print(summary.text)
    print("\nFor a file of your own: .venv-demo/bin/saaransh summarize FILE")


if __name__ == "__main__":
    main()
