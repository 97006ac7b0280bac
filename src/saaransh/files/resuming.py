"""Which rows of an earlier run still hold, though the input was mended or Saaransh upgraded.

A run that is the same in every way goes on where it stopped. Any other is matched row by row,
since a row's place, or even what counts as a row, may have changed.
"""

import zlib
from collections.abc import Iterator
from typing import Any

from saaransh.errors import OutputError
from saaransh.files.journal import Entry, Journal, Run
from saaransh.pipeline.inputs import Article

VERSION = "version of Saaransh"
EARLIER_VERSION = "earlier version"  # of the rows that a run took over


def best_run(journal: Journal, now: dict[str, Any], insist: bool) -> Run | None:
    """The longest that may have rows of use. With `insist`, a change is an error."""
    runs = [run for run in journal.runs if run.identity.get("options") == now["options"]]
    expected = [run for run in runs if run.met_broken_row or _same_input(run.identity, now)]
    if insist and journal.runs and not expected:
        raise OutputError(
            f"Cannot resume: the {'input' if runs else 'options'} changed since {journal.path} "
            "was started. Run as before, or leave out --resume to redo the rows that changed."
        )
    usable = [run for run in runs if _may_hold(journal, run, now)]
    return max(reversed(usable), key=lambda run: run.rows, default=None)


def _same_input(earlier: dict[str, Any], now: dict[str, Any]) -> bool:
    if earlier.get(VERSION) == now[VERSION]:
        return bool(earlier.get("input") == now["input"])
    # Another version may know other names for columns, and other kinds of documents.
    match earlier.get("input"), now["input"]:
        case [*file, dict()], [*file_now, dict()]:
            return file == file_now
        case [list(documents), encoding], [documents_now, encoding_now]:
            return encoding == encoding_now and {*map(str, documents)} <= {*map(str, documents_now)}
    return False


def _may_hold(journal: Journal, run: Run, now: dict[str, Any]) -> bool:
    first = next(journal.entries(run), None)
    if first and first.digest is not None and ["scope", "corpus"] not in now["options"][0]:
        return True  # each row is checked
    columns = [identity.get("input") for identity in (run.identity, now)]
    match columns:
        case [[_, _, {"text": text}], [_, _, {"text": text_now}]] if text != text_now:
            return False
    return _same_input(run.identity, now)


def digest(article: Article) -> int:
    fault = None if article.text else article.fault  # it stands for the text that was left out
    about = f"{article.title}\0{article.lang}\0{fault}"
    if article.query:
        about += f"\0{article.query}"
    start = zlib.crc32(about.encode("utf-8", "surrogatepass"))
    return zlib.crc32(article.text.encode("utf-16-le", "surrogatepass"), start)


class SavedRows:
    """An earlier run's entries, each handed to the article that it is of. Both come in order."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        self._entries, self._next = entries, next(entries, None)

    def take(self, article: Article, digest: int) -> Entry | None:
        if (saved := self._next) is None:
            return None
        key, summary, *_ = saved.result
        # A folder's rows have ids and no lines. Ids that are made up may have moved.
        in_place = saved.line == article.line and (bool(article.line) or key == article.id)
        if saved.digest is None:
            holds = in_place and _is_extract(summary, article.text)
        else:
            holds = saved.digest == digest
        if holds or (in_place and (key == article.id or not summary)):
            self._next = next(self._entries, None)
        if not holds:
            return None
        result = [article.id, *saved.result[1:]]
        fault = article.fault if saved.digest is None else saved.fault
        return Entry(article.line, fault, saved.query_matched, result, digest)


def _is_extract(summary: str, text: str) -> bool:
    return all(word in text for word in summary.split()) if summary else not text.strip()
