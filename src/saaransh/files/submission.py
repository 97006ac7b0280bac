"""The rules of an ILSUM entry: every id once, and a summary of 1 to 75 words for each."""

from collections.abc import Iterable, Iterator, Mapping

from saaransh.errors import InputError, OptionError
from saaransh.files.journal import Entry
from saaransh.files.tables import Table
from saaransh.methods import method_of
from saaransh.options import LENGTH_OPTIONS, Options
from saaransh.pipeline.inputs import NO_WORDS, Article
from saaransh.text.gibberish import gibberish_cause
lazy from saaransh.files.folder import Folder

MOST_WORDS = 75
_EXAMPLES = 5


def submission_options(options: Options, additions: Mapping[str, object]) -> Options:
    """`additions` are the settings that would change the columns or the rows."""
    if given := [name for name, value in additions.items() if value]:
        raise OptionError(
            f"A submission has only an id and a summary for each row. Leave out {given[0]}."
        )
    lengths = {name: options.get(name) for name in LENGTH_OPTIONS if name in options}
    if lengths.keys() - {"words"} or (options.get("words") or 0) > MOST_WORDS:
        raise OptionError(
            f"A submission allows {MOST_WORDS} words. Give no length, or words up to {MOST_WORDS}."
        )
    # A method that may choose its own length scores better than one that must fill it.
    if lengths or method_of(options).default_length == {"words": MOST_WORDS}:
        return options
    return options | {"words": MOST_WORDS}


def check_ids(table: Table | Folder) -> None:
    if not isinstance(table, Table) or "id" not in table.columns:
        raise InputError(
            f"{table.name} has no id column, and a submission needs the task's own ids. "
            "Give the test file, or name its column with --id-column."
        )
    first_line = dict[str, int]()
    for row in table:
        if not (key := row.id.strip()):
            raise InputError(f"{table.name}, line {row.line}: the row has no id. Give it its own.")
        if key in first_line:
            raise InputError(
                f"{table.name} has the id {key!r} twice, on lines {first_line[key]} and "
                f"{row.line}. A submission has each id once: remove or rename one row."
            )
        first_line[key] = row.line


def with_headline(entry: Entry, article: Article, options: Options) -> Entry:
    """A blank summary gives way to the headline. The entry's fault then says why."""
    key, summary = entry.result
    headline = " ".join(article.title.split()[: options.get("words") or MOST_WORDS])
    if summary or not any(map(str.isalnum, headline)) or gibberish_cause(headline):
        return entry
    return entry._replace(fault=entry.fault or NO_WORDS, result=[key, headline])


def checked(entries: Iterable[Entry], table: str) -> Iterator[Entry]:
    """Passes them on up to the first that breaks the rules, and then names all that do."""
    named, unfit = list[str](), 0
    for entry in entries:
        key, summary = entry.result
        if not 0 < len(summary.split()) <= MOST_WORDS:
            named, unfit = [*named, f"{key!r} (line {entry.line})"][:_EXAMPLES], unfit + 1
        elif not unfit:
            yield entry
    if unfit:
        more = f" and {unfit - len(named):,} more" if unfit > len(named) else ""
        raise InputError(
            f"{table} gives no summary of 1 to {MOST_WORDS} words for {', '.join(named)}{more}, so "
            "no submission was made. Give each such row an article or a headline that can be used."
        )
