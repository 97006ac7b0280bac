"""YAKE. Unlike Saaransh, it is told the language."""

import time


def extract(texts_by_lang, stop_words, longest, top):
    """The keywords of each text by language, and the seconds of CPU taken."""
    from yake import KeywordExtractor

    found, seconds = {}, 0
    for lang, texts in texts_by_lang.items():
        extractor = KeywordExtractor(lan=lang, n=longest, top=top, stopwords=stop_words.get(lang))
        start = time.process_time()
        found[lang] = [[word for word, _ in extractor.extract_keywords(text)] for text in texts]
        seconds += time.process_time() - start
    return found, seconds
