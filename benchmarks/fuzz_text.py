"""Feeds the sentence splitter and the debris rules odd text for a while: `fuzz_text.py [SECONDS]`.

Texts are spliced from the samples, the listed phrases and punctuation. Each must be covered exactly
by its sentences, read alone as in a batch, and summarized. A failing text is shrunk and printed.
"""

import random
import sys
import time
from pathlib import Path

import saaransh
from saaransh.text.languages import language_number, languages, spell_out
from saaransh.text.sentences import read_batch

SIGNS = [
    *".?!।॥|۔…,:;ः\"'“”‘’()[]{}=</@&-–•*¹²🎉\t\xa0\u200b\u200d\ud800",
    *[". ", "। ", ": ", ", ", "\n", "\r\n", "\n\n", "  ", " - "] * 3,
    *[
        "1",
        "2,3",
        "4.2",
        "१४",
        "୨୪।୬",
        "2024",
        "10:30",
        "www.a.in/b",
        "a@b.in",
        "&quot;",
        "FILE - ",
    ],
    *["Bihar News", "By Asha Rao", "(PTI)", "rainThe", "var x = 1;", "<p>", "તા."],
]


def listed_phrases(language):
    phrases = (language.lead_ins, language.labels, language.captions, language.boilerplate)
    phrases += (language.bylines, language.greetings, language.calls, language.teasers)
    words = (language.datelines, language.date_words, language.stamps, language.credits)
    words += (language.number_abbreviations, language.closing_abbreviations, language.list_numbers)
    return [each for each in (*map(spell_out, phrases), *map(str.split, words)) if each]


def random_pieces(rng, prose, lists):
    def piece():
        kind = rng.random()
        if kind < 0.45:
            return rng.choice(SIGNS)
        if kind < 0.75:
            return rng.choice((str.title, str.upper, str))(rng.choice(rng.choice(lists)))
        start = rng.randrange(len(prose))
        return " ".join(prose[start : start + rng.choice((1, 1, 2, 5, 12))])

    return [piece() + rng.choice(("", " ")) for _ in range(rng.choice((1, 2, 3, 5, 8, 20, 60)))]


def spans(texts, at):
    batch = read_batch(texts)
    own = batch.sentence_article == at
    shift = batch.reading.words.characters.text_start[at]
    columns = batch.sentence_start - shift, batch.sentence_end - shift
    columns += batch.sentence_debris, batch.sentence_suspect, batch.sentence_marked
    return list(zip(*(column[own].tolist() for column in columns), strict=True))


def fault(text, neighbour):
    try:
        alone = spans([text], 0)
        pieces = [text[start:end] for start, end, *_ in alone]
        if "".join("".join(pieces).split()) != "".join(text.split()):
            return "characters are lost or repeated"
        if any(not piece or piece != piece.strip() for piece in pieces):
            return "a sentence has blank ends"
        if spans([neighbour, text, neighbour], 1) != alone:
            return "its neighbours change it"
        if len(text) % 8 == 0:  # it is slow, and has few faults of its own
            list(saaransh.summarize_many([text]))
    except Exception as error:
        return repr(error)
    return None


def shrunk(pieces, neighbour):
    for at in reversed(range(len(pieces))):
        if fault("".join(fewer := pieces[:at] + pieces[at + 1 :]), neighbour):
            pieces = fewer
    return "".join(pieces)


def main(seconds):
    folder = Path(saaransh.__file__).parent / "samples"
    english = listed_phrases(languages()[language_number("en")])
    sources = [
        ((folder / f"{each.code}.txt").read_text("utf-8").split(), listed_phrases(each) + english)
        for each in languages()
        if each.script
    ]
    rng, deadline, count, faults = random.Random(), time.monotonic() + seconds, 0, 0
    neighbour = ""
    while time.monotonic() < deadline and faults < 8:
        prose, lists = rng.choice(sources)
        pieces = random_pieces(rng, prose, lists)
        if fault("".join(pieces), neighbour) and not fault(neighbour, ""):
            text, faults = shrunk(pieces, neighbour), faults + 1
            print(
                f"{fault(text, neighbour)}: {text!r} beside {neighbour[:20]!r}…{neighbour[-20:]!r}"
            )
        neighbour, count = "".join(pieces), count + 1
    print(f"{count:,} texts, {faults} faults")
    return faults


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 60))
