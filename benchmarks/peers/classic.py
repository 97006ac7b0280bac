"""sumy's methods, given a tokenizer that keeps Indic words whole."""

import re
from importlib import import_module

from sumy.parsers.plaintext import PlaintextParser
from timing import best_seconds

CLASSES = {
    "lsa": ("lsa", "LsaSummarizer"),
    "textrank": ("text_rank", "TextRankSummarizer"),
    "lexrank": ("lex_rank", "LexRankSummarizer"),
    "luhn": ("luhn", "LuhnSummarizer"),
    "sumbasic": ("sum_basic", "SumBasicSummarizer"),
    "kl": ("kl", "KLSummarizer"),
}


class WholeWords:
    language = "und"
    to_sentences = re.compile(r"(?<=[.?!।۔])\s+|(?<=।)|(?<=[a-z]\.)(?=[A-Z])").split
    to_words = re.compile(r"[\w\u0900-\u0963\u0966-\u0dff]+").findall


def seconds(method, texts, sentences, repeats=1):
    module, name = CLASSES[method]
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)()

    def work():
        for text in texts:
            summarizer(PlaintextParser.from_string(text, WholeWords).document, sentences)

    return best_seconds(work, repeats)
