"""A user's own systems: models to run, and summaries to join to the rows."""

import os
import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from saaransh.errors import InputError, OptionError
from saaransh.evaluation.dataset import Dataset
from saaransh.evaluation.joining import Entries, look_up, mapped_entries, read_entries
from saaransh.files.tables.source import Source, StrPath

#: A model, a file of summaries, a file for each input in order, or summaries by id.
Given = StrPath | Sequence[StrPath] | Mapping[Any, str | None]


def as_paths(given: Any, complaint: str) -> list[str]:
    paths = list(given) if isinstance(given, list | tuple) else [given]
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise OptionError(complaint)
    return list(map(os.fsdecode, paths))


def files_of(name: str, given: Given) -> list[str]:
    kinds = "a file, a list of files, or a mapping of ids to summaries"
    return [] if isinstance(given, Mapping) else as_paths(given, f"{name} must be {kinds}.")


def model_in(name: str, given: Given) -> str | None:
    """The path, if it is of a model. `train` writes one under any name."""
    paths = files_of(name, given)
    if not any(map(_is_model, paths)):
        return None
    if len(paths) > 1:
        raise OptionError(
            f"The system {name} has a model and another file. Give each its own name."
        )
    return paths[0]


def _is_model(path: str) -> bool:
    if path.lower().endswith(".npz"):
        return True
    if os.path.isfile(path):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return "format.npy" in archive.namelist()
    return False


def read_summaries(
    name: str,
    given: Given,
    datasets: Sequence[Dataset],
    columns: tuple[str | None, str | None],
    encoding: str | None,
) -> list[dict[str, str]]:
    """For each dataset, the summary of each of its ids. `columns` are of ids and of summaries."""
    if isinstance(given, Mapping):
        files = [mapped_entries(f"The system {name}", given)]
    else:
        files = [_read(path, *columns, encoding) for path in files_of(name, given)]
    if len(files) == 1 < len(datasets):
        _check_distinct_ids(name, datasets)
        files *= len(datasets)
    if len(files) != len(datasets):
        raise OptionError(
            f"The system {name} has {len(files)} files, and there {_inputs(len(datasets))}. "
            "Give it one file, or one for each input in order, and give other systems other names."
        )
    return [
        look_up(entries, _ids_of(dataset), [example.id.strip() for example in dataset.examples])
        for entries, dataset in zip(files, datasets, strict=True)
    ]


def _inputs(count: int) -> str:
    return "is 1 input" if count == 1 else f"are {count} inputs"


def _ids_of(dataset: Dataset) -> Entries:
    key = "row" if dataset.numbered else "id"
    return Entries(dataset.name, list(dataset.ids), [(each,) for each in dataset.ids], key)


def _read(path: str, id_column: str | None, column: str | None, encoding: str | None) -> Entries:
    source = Source(path, encoding=encoding)
    if id_column:  # which is the inputs'; `batch` calls it `id` whatever it was
        with suppress(InputError):
            return read_entries(source, id_column, column)
    try:
        return read_entries(source, None, column)
    except InputError as error:
        raise type(error)(str(error).replace("--summary-column", "--system-column")) from error


def _check_distinct_ids(name: str, datasets: Sequence[Dataset]) -> None:
    inputs_with = Counter(key for each in datasets for key in dict.fromkeys(each.ids) if key)
    if shared := [key for key, count in inputs_with.items() if count > 1]:
        raise InputError(
            f"Several inputs have the id {shared[0][:60]}, so one file cannot serve them all. "
            f"Give --system {name}=FILE once for each input, in their order."
        )
