"""An ordered, lazy map over worker processes.

Each worker has a pipe of its own, which closes when it dies. The pools of the standard library
share one, and wait forever if a worker is killed halfway through sending a result.

Where the platform forks, so do we: that starts at once, and a caller's script needs no main guard.
A fork has none of its parent's threads, so `work` must not use Arrow's or PyTorch's pools.
"""

import io
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from multiprocessing import Pipe, Process, current_process, parent_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from threadpoolctl import threadpool_limits

from saaransh.errors import WorkerError

_TASKS_AHEAD = 4  # for each worker


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order[Task, Result](
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Iterator[Result]:
    """Only a few tasks a worker are read ahead, so memory stays flat."""
    tasks = iter(tasks)
    first = list(islice(tasks, 2))
    # A daemon, such as a worker of the caller's own pool, may not start processes.
    if jobs == 1 or len(first) < 2 or current_process().daemon:
        yield from map(work, chain(first, tasks))
        return
    workers: list[_Worker] = []
    owing: deque[_Worker] = deque()
    try:
        for number, task in enumerate(chain(first, tasks)):
            if number < jobs:
                workers.append(_Worker(work))
            owing.append(workers[number % jobs])
            owing[-1].send(task)
            if len(owing) >= _TASKS_AHEAD * jobs:
                yield owing.popleft().receive()
        while owing:
            yield owing.popleft().receive()
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._pipe, far_end = Pipe()
        self._process = Process(target=_serve, args=(work, far_end), daemon=True)
        self._process.start()
        far_end.close()

    def send(self, task: object) -> None:
        packed = io.BytesIO()
        _TaskPickler(packed).dump(task)
        try:
            self._pipe.send_bytes(packed.getvalue())
        except OSError as error:
            raise _died() from error

    def receive(self) -> Any:
        try:
            result, failure = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise _died() from error
        if failure is not None:
            raise failure
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


class _TaskPickler(pickle.Pickler):
    """Sends Indic text as UTF-16, which is three times as quick to make and read as UTF-8."""

    def persistent_id(self, value: object) -> bytes | None:
        if type(value) is str and not value.isascii():
            with suppress(UnicodeEncodeError):  # UTF-16 would join stray surrogates
                return value.encode("utf-16")
        return None


class _TaskUnpickler(pickle.Unpickler):
    def persistent_load(self, text: bytes) -> str:
        return text.decode("utf-16")


def _died() -> WorkerError:
    return WorkerError(
        "A worker process died, perhaps for lack of memory. Try again with fewer jobs."
    )


def _serve(work: Callable[[Any], Any], pipe: Connection) -> None:
    start_worker()
    # Tasks are taken in while we work or send, so that neither side waits on the other's pipe.
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_take_in, args=(pipe, tasks), daemon=True).start()
    while True:
        try:
            task = _TaskUnpickler(io.BytesIO(tasks.get())).load()
            reply: tuple[Any, Exception | None] = work(task), None
        except Exception as error:
            reply = None, error
        try:
            pipe.send(reply)
        except OSError:
            return


def _take_in(pipe: Connection, tasks: SimpleQueue[bytes]) -> None:
    try:
        while True:
            tasks.put(pipe.recv_bytes())
    finally:
        os._exit(1)


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threadpool_limits(1)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
