"""Starts Tesseract, and sees that it outlives neither its time limit nor the work it is for."""

import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from subprocess import PIPE, Popen, TimeoutExpired

from saaransh.files.documents.faults import PageError
from saaransh.limits import MAX_OCR_SECONDS


class _Runs:
    def __init__(self) -> None:
        self.processes, self.is_stopped = set[Popen[bytes]](), False


_RUNS = ContextVar[_Runs]("runs")


@contextmanager
def threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """A pool that, when left early, ends its threads' runs rather than wait for them."""
    runs = _Runs()
    with ThreadPoolExecutor(count, initializer=_RUNS.set, initargs=(runs,)) as pool:
        try:
            yield pool
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            runs.is_stopped = True
            for process in runs.processes.copy():
                process.kill()


def run_tesseract(*arguments: str, picture: bytes = b"") -> bytes:
    # Where there is no setpriv, a Tesseract whose parent is killed ends with its one picture.
    dying_with_us = ["setpriv", "--pdeathsig", "KILL"] if _has_setpriv() else []
    settings = os.environ | {"OMP_THREAD_LIMIT": "1"}  # its threads only slow each other
    command, runs = [*dying_with_us, "tesseract", *arguments], _RUNS.get(_Runs())
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=settings) as process:
        runs.processes.add(process)
        try:
            if runs.is_stopped:
                process.kill()
            output, remarks = process.communicate(picture, MAX_OCR_SECONDS)
        except TimeoutExpired as error:
            cause = f"OCR took more than {MAX_OCR_SECONDS} seconds, the limit"
            raise PageError(cause, "Scan it again, smaller or cleaner.") from error
        finally:
            process.kill()
            runs.processes.discard(process)
    if process.returncode:
        said = remarks.decode(errors="replace").strip().rpartition("\n")[2]
        raise PageError(
            f"Tesseract failed ({said or 'with no message'})", "Check its installation."
        )
    return output


@cache
def _has_setpriv() -> bool:
    """BusyBox has one that lacks the option."""
    path = shutil.which("setpriv")
    return bool(path) and os.path.basename(os.path.realpath(str(path))) == "setpriv"
