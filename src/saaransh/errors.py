"""Every error a user can cause. A message is one line: the cause, then the way out."""

import importlib
from types import ModuleType


class SaaranshError(Exception):
    """The base of all of Saaransh's errors."""


class OptionError(SaaranshError, ValueError):
    """An option is unknown, out of range, or clashes with another."""


class InputError(SaaranshError, ValueError):
    """A text, table or file cannot be used."""


class EmptyTextError(InputError):
    """A text has no word in it."""


class TooLargeError(InputError):
    """An input is past one of the limits in `saaransh.limits`."""


class OutputError(SaaranshError):
    """A result cannot be written."""


class ModelError(SaaranshError):
    """A model cannot be found, read or fitted."""


class WorkerError(SaaranshError):
    """A worker process died."""


class MissingExtraError(SaaranshError, ImportError):
    """A feature needs an optional part that is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"This needs the '{extra}' extra ({module} is missing). "
            f'In the Saaransh folder, run: pip install ".[{extra}]"'
        ) from error
