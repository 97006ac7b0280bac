"""What became of a batch's rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from saaransh.files.journal import Entry

_EXAMPLES = 5


@dataclass
class Cases:
    """Rows that something befell."""

    count: int = 0
    first: list[tuple[int, str, str]] = field(default_factory=list)  # line, id and cause

    def add(self, line: int, key: object, cause: str = "") -> None:
        self.count += 1
        self.first = [*self.first, (line, str(key), cause)][:_EXAMPLES]


@dataclass
class Report:
    """With groups, the output's rows are groups, and `members` counts the input's."""

    rows: int = 0
    resumed: int = 0  # rows that an earlier run had finished
    earlier_version: str | None = None  # of Saaransh in that run, if it was not this one
    unmatched: int = 0  # rows in which the query found no real match
    empty: int = 0  # rows with no article
    failed: int = 0  # rows whose article could not be used
    first_empty: list[tuple[int, str]] = field(default_factory=list)  # line and id
    first_failed: list[tuple[int, str, str]] = field(default_factory=list)  # and the cause
    reading: str = ""  # which of a table's columns were read as what
    unasked: Cases = field(default_factory=Cases)  # summaries made with no query
    filled: Cases = field(default_factory=Cases)  # in a submission, from the headline
    members: int = 0
    ungrouped: Cases = field(default_factory=Cases)  # members with a blank group
    left_out: Cases = field(default_factory=Cases)  # members with no article that can be used
    undated: Cases = field(default_factory=Cases)  # members whose date cannot be used

    def count(self, entries: Iterable[Entry], has_queries: bool) -> Iterator[Sequence[Any]]:
        """Pass on each entry's result."""
        for line, fault, query_matched, result, _ in entries:
            key, summary, *_ = result
            self.rows += 1
            if fault and summary:
                self.filled.add(line, key, fault)
            elif fault:
                self.failed += 1
                self.first_failed = [*self.first_failed, (line, str(key), fault)][:_EXAMPLES]
            elif not summary:
                self.empty += 1
                self.first_empty = [*self.first_empty, (line, str(key))][:_EXAMPLES]
            elif query_matched is False:
                self.unmatched += 1
            elif query_matched is None and has_queries:
                self.unasked.add(line, key)
            yield result
