"""A folder of documents, as a table with a row for each."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from saaransh.errors import InputError, MissingExtraError
from saaransh.files.documents import DOCUMENT_SUFFIXES, read_document
from saaransh.files.documents.formats import PICTURE_SUFFIXES
from saaransh.files.tables import Row
from saaransh.files.tables.source import StrPath, checksum, parquet_parts
from saaransh.pipeline.workers import map_in_order

_FILES_A_TASK = 8
_SLOW_SUFFIXES = (".pdf", *PICTURE_SUFFIXES)  # OCR may take minutes, so each ends its task


class Folder:
    """Its documents and those of its subfolders, in order of path. The path is the id.

    A document that cannot be read keeps its place, with the cause in `Row.error`. `lang` is for
    OCR, and `tell` is given each document's notes on pages that were read by OCR or left out.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        encoding: str | None = None,
        jobs: int = 1,
        lang: str | None = None,
        tell: Callable[[str], object] = lambda note: None,
    ) -> None:
        self._lang, self._tell = lang, tell
        self.name, self._encoding, self._jobs = os.fspath(path), encoding, jobs
        files = sorted(visible_files(self.name))
        self.paths = list(filter(is_document, files))
        self.other_files = len(files) - len(self.paths)
        if not self.paths:
            raise InputError(
                f"{self.name} has no documents. Give a table, or a folder with files that end in "
                f"{', '.join(DOCUMENT_SUFFIXES)}."
            )

    def __iter__(self) -> Iterator[Row]:
        return self.rows_from(0)

    def rows_from(self, start: int) -> Iterator[Row]:
        tasks = list(_tasks(self.paths[start:]))
        pages_at_once = max(self._jobs // max(len(tasks), 1), 1)  # the cores that no task takes
        read = partial(_read, self.name, self._encoding, self._lang, pages_at_once)
        for rows, notes in map_in_order(read, tasks, self._jobs):
            for note in notes:
                self._tell(note)
            yield from rows

    def share_read(self, rows: int) -> float:
        return rows / len(self.paths)

    def fingerprint(self) -> object:
        return [(_row_id(path, self.name), _checksum(path)) for path in self.paths], self._encoding


def is_document(path: str) -> bool:
    return path.lower().endswith(DOCUMENT_SUFFIXES)


def is_parquet_folder(path: str) -> bool:
    """Not a folder of documents that has a table among them, such as an earlier output."""
    return bool(parquet_parts(path)) and not any(map(is_document, visible_files(path)))


def visible_files(folder: str) -> Iterator[str]:
    """Links are followed, but each folder is read once, and under its own name if it has one."""

    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.")

    root = Path(folder).resolve()
    seen = {root}

    def is_new(path: Path) -> bool:
        real = path.resolve()
        if real in seen or (path.is_symlink() and real.is_relative_to(root)):
            return False
        seen.add(real)
        return not root.is_relative_to(real)  # a link to a folder above would take in its others

    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = [n for n in sorted(folders) if n[0] != "." and is_new(Path(parent, n))]
        # Word keeps a ~$ file beside each document that is open.
        paths = (os.path.join(parent, name) for name in names if not name.startswith((".", "~$")))
        yield from (path for path in paths if os.path.isfile(path) or not os.path.exists(path))


def _tasks(paths: list[str]) -> Iterator[list[str]]:
    start = 0
    for end, path in enumerate(paths, 1):
        if end in (start + _FILES_A_TASK, len(paths)) or path.lower().endswith(_SLOW_SUFFIXES):
            yield paths[start:end]
            start = end


def _read(
    folder: str, encoding: str | None, lang: str | None, jobs: int, paths: list[str]
) -> tuple[list[Row], list[str]]:
    rows, notes = [], list[str]()
    for path in paths:
        key = _row_id(path, folder)
        try:
            document = read_document(path, encoding, lang=lang, jobs=jobs)
            notes += (note.replace(path, key) for note in document.notes)
            rows.append(Row(0, key, document.text, document.title or "", typed_id=key))
        except (InputError, MissingExtraError) as error:
            if isinstance(error, MissingExtraError) and not path.lower().endswith(PICTURE_SUFFIXES):
                raise  # but a stray logo must not stop a folder of plain text
            rows.append(Row(0, key, "", error=str(error).replace(path, key), typed_id=key))
    return rows, notes


def _row_id(path: str, folder: str) -> str:
    relative = os.path.relpath(path, folder).replace(os.sep, "/")
    return os.fsencode(relative).decode("utf-8", "backslashreplace")


def _checksum(path: str) -> object:
    try:
        return checksum(path)
    except InputError:
        return None
