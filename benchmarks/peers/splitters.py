"""Sentence splitters. Unlike Saaransh, they are told the language."""

import re


def sentencex(texts, lang):
    from sentencex import segment

    return [list(segment(lang, text)) for text in texts]


def indic_nlp(texts, lang):
    from indicnlp.tokenize.sentence_tokenize import sentence_split

    if lang == "ur":
        # It hands Urdu to urduhack, which needs TensorFlow. Give its own splitter the marks.
        return [sentence_split(text, "en", re.compile("[۔؟?!]")) for text in texts]
    return [sentence_split(text, lang) for text in texts]


def split_all(texts_by_lang):
    """{peer: {lang: the sentences of each text}}"""
    return {
        name: {lang: split(texts, lang) for lang, texts in texts_by_lang.items()}
        for name, split in (("sentencex", sentencex), ("indic-nlp-library", indic_nlp))
    }
