"""Worker processes, and an ordered, lazy map over them.

A worker is a fresh interpreter that never imports the caller's script, which so needs no main
guard. It has pipes of its own, so the death of either side is an end of file to the other. The
pools of loky and the standard library share a pipe: they wait forever for a worker that is killed
halfway through a result, and their workers outlive a killed parent.
"""

import io
import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain, cycle, islice
from typing import Any
lazy import signal
lazy import threading
lazy from queue import SimpleQueue
lazy from subprocess import PIPE, Popen

lazy from threadpoolctl import threadpool_limits

from saaransh.errors import WorkerError

type Send = Callable[[Any], None]

_TASKS_AHEAD = 4  # for each worker
_LAST_SECONDS = 5  # for an orphan to tidy up in
_PROGRAM = f"import sys; sys.path = sys.argv[1:]; from {__name__} import _serve; _serve()"


def usable_cores() -> int:
    return os.process_cpu_count() or 1


def map_in_order[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[Result]:
    return (result for _, result in pair_in_order(work, items, jobs))


def pair_in_order[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result. Only a few a worker are read ahead, so memory stays flat."""
    items = iter(items)
    first = list(islice(items, jobs))
    if len(first) < 2:
        yield from ((item, work(item)) for item in chain(first, items))
        return
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker(partial(_reply, work)))) for _ in first]
        owing: deque[tuple[Item, Worker]] = deque()
        for worker, item in zip(cycle(workers), chain(first, items)):
            worker.send(item)
            owing.append((item, worker))
            if len(owing) >= _TASKS_AHEAD * jobs:
                oldest, worker = owing.popleft()
                yield oldest, worker.receive()
        yield from ((item, worker.receive()) for item, worker in owing)


def _reply(work: Callable[[Any], Any], item: object, send: Send) -> None:
    send(work(item))


class Worker:
    """A process that calls `work(item, send)` for each item sent to it."""

    def __init__(self, work: Callable[[Any, Send], None], **environment: str) -> None:
        self._unsent: list[object] = [work]  # a write may wait for the process to start
        self._process: Any = Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment,
            process_group=0,  # the parent answers Ctrl-C
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, item: object) -> None:
        values, self._unsent = [*self._unsent, item], []
        for value in values:
            _ItemPickler(packed := io.BytesIO()).dump(value)
            with suppress(OSError):  # `receive` reports a death
                pickle.dump(packed.getvalue(), self._process.stdin)
                self._process.stdin.flush()

    def receive(self) -> Any:
        """The next thing that `work` sent. What it raised is raised here."""
        try:
            message, failure = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise WorkerError(
                "A worker process died, perhaps for lack of memory. "
                "Try again with less text or fewer jobs."
            ) from error
        if failure is not None:
            raise failure
        return message

    def close(self) -> None:
        with suppress(OSError), self._process:  # leaving closes its pipes, and waits for it
            self._process.kill()


class _ItemPickler(pickle.Pickler):
    """Sends Indic text as UTF-16, which is three times as quick to make and read as UTF-8."""

    def persistent_id(self, value: object) -> bytes | None:
        if type(value) is str and not value.isascii():
            with suppress(UnicodeEncodeError):  # UTF-16 would join stray surrogates
                return value.encode("utf-16")
        return None


class _ItemUnpickler(pickle.Unpickler):
    def persistent_load(self, text: bytes) -> str:
        return text.decode("utf-16")


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows ignores `process_group`
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # unwinds, so no temporary file stays
    replies = os.dup(1)
    os.dup2(2, 1)  # whatever a library prints is no reply

    def send(message: object, failure: Exception | None = None) -> None:
        with suppress(BrokenPipeError), open(replies, "wb", closefd=False) as pipe:
            pipe.write(pickle.dumps((message, failure)))

    # Items are taken in while we work or send, so that neither side waits on the other's pipe.
    inbox: SimpleQueue[io.BytesIO] = SimpleQueue()
    threading.Thread(target=_take_in, args=(inbox,), daemon=True).start()
    work = _ItemUnpickler(inbox.get()).load()
    threadpool_limits(1)
    while True:
        try:
            work(_ItemUnpickler(inbox.get()).load(), send)
        except Exception as error:
            send(None, error)


def _take_in(inbox: SimpleQueue[io.BytesIO]) -> None:
    try:
        with open(0, "rb") as pipe:
            while True:
                inbox.put(io.BytesIO(pickle.load(pipe)))
    finally:  # the parent has gone
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_LAST_SECONDS)
        os._exit(1)
