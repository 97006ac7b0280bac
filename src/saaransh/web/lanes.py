"""Queues for workers. The library runs only in those, so the server is always free to answer."""

import asyncio
import logging
import os
import sys
import threading
import traceback
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple, cast

lazy from tqdm import tqdm

from saaransh.errors import SaaranshError
from saaransh.pipeline.workers import Send, Worker

type Work = Callable[[Send], object]

_NICENESS = 5


class BusyError(SaaranshError):
    """The server holds as much work as it may."""

    def __init__(self) -> None:
        super().__init__("The server is busy. Try again in a moment.")


class InternalError(SaaranshError):
    """A fault of ours, not of the request."""


class _Progress(NamedTuple):
    event: Any


class Lane:
    """Workers that take one call each. A call that is abandoned or crashes costs only its own."""

    def __init__(self, workers: int, most_waiting: int, *, gives_way: bool = False) -> None:
        self._idle: list[Worker] = []
        self._free = asyncio.Semaphore(workers)
        self._room = workers + most_waiting
        self._threads = ThreadPoolExecutor(workers)  # a shared pool would let lanes block others
        self._gives_way = gives_way

    @property
    def is_full(self) -> bool:
        return self._free.locked()

    async def run[Result](self, work: Callable[[], Result]) -> Result:
        (result,) = [result async for result in self.stream(silently(work))]
        return cast("Result", result)

    async def stream(self, work: Work, seconds: float | None = None) -> AsyncGenerator[Any]:
        """Call `work(send)` in a worker. Yield what it sends, and then what it returns.

        Raises `TimeoutError` if it has had the worker for `seconds`.
        """
        if not self._room:
            raise BusyError
        self._room -= 1
        try:
            async with self._free:
                worker = self._take_worker()
                deadline = seconds and asyncio.get_running_loop().time() + seconds
                try:
                    message = await self._wait(partial(_ask, worker, work), deadline)
                    while isinstance(message, _Progress):
                        yield message.event
                        message = await self._wait(worker.receive, deadline)
                except BaseException:
                    worker.close()
                    raise
                self._idle.append(worker)
        finally:
            self._room += 1
        if isinstance(message, SaaranshError):
            raise message
        yield message

    async def _wait(self, receive: Callable[[], Any], deadline: float | None) -> Any:
        async with asyncio.timeout_at(deadline):
            return await asyncio.get_running_loop().run_in_executor(self._threads, receive)

    def _take_worker(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            worker.close()
        # No request may start a download.
        return Worker(partial(_call, self._gives_way), HF_HUB_OFFLINE="1")

    def close(self) -> None:
        for worker in self._idle:
            worker.close()
        self._threads.shutdown(wait=False)


def silently(work: Callable[[], object]) -> Work:
    """As work that has no progress to send."""
    return partial(_without_send, work)


def attempt[Result](work: Callable[[], Result]) -> Result | SaaranshError:
    """The result, or the error to tell the client."""
    try:
        return work()
    except SaaranshError as error:
        return error
    except Exception as error:
        # Its message may quote the user's text, so only its kind and place are logged.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logging.getLogger("saaransh").error("%s at\n%s", type(error).__name__, frames)
        return InternalError("Saaransh failed on this input. The server's log says where.")


def _ask(worker: Worker, work: Work) -> Any:
    worker.send(work)
    return worker.receive()


def _call(gives_way: bool, work: Work, send: Send) -> None:
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed worker would leak
    if gives_way:
        _lower_priority()
    send(attempt(partial(work, lambda event: send(_Progress(event)))))


@cache  # once a process
def _lower_priority() -> None:
    """Short requests then get the cores first. Tesseract inherits it."""
    if sys.platform != "win32":
        os.nice(_NICENESS)


def _without_send(work: Callable[[], object], send: Send) -> object:
    return work()
