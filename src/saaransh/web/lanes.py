"""Queues for workers. The library runs only in those, so the server is always free to answer."""

import asyncio
import logging
import threading
import traceback
from collections.abc import AsyncGenerator, Callable
from functools import partial
from typing import Any, cast

lazy from tqdm import tqdm

from saaransh.errors import SaaranshError
from saaransh.pipeline.workers import Send, Worker


class BusyError(SaaranshError):
    """The server holds as much work as it may."""

    def __init__(self) -> None:
        super().__init__("The server is busy. Try again in a moment.")


class InternalError(SaaranshError):
    """A fault of ours, not of the request."""


class Lane:
    """Workers that take one call each. A call that is abandoned or crashes costs only its own."""

    def __init__(self, workers: int, most_waiting: int) -> None:
        self._idle: list[Worker] = []
        self._free = asyncio.Semaphore(workers)
        self._room = workers + most_waiting

    async def run[Result](self, work: Callable[[], Result]) -> Result:
        (result,) = [result async for result in self.stream(partial(_send_result, work))]
        return cast("Result", result)

    async def stream(self, work: Callable[[Send], None]) -> AsyncGenerator[Any]:
        """Call `work(send)` in a worker, and yield what it sends."""
        if not self._room:
            raise BusyError
        self._room -= 1
        try:
            async with self._free:
                worker = self._take_worker()
                try:
                    message = await asyncio.to_thread(_ask, worker, work)
                    while not isinstance(message, SaaranshError | None):
                        yield message
                        message = await asyncio.to_thread(worker.receive)
                except BaseException:
                    worker.close()
                    raise
                self._idle.append(worker)
        finally:
            self._room += 1
        if message is not None:
            raise message

    def _take_worker(self) -> Worker:
        while self._idle:
            if (worker := self._idle.pop()).alive:
                return worker
            worker.close()
        return Worker(_call, HF_HUB_OFFLINE="1")  # no request may start a download

    def close(self) -> None:
        for worker in self._idle:
            worker.close()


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


def _ask(worker: Worker, work: Callable[[Send], None]) -> Any:
    worker.send(work)
    return worker.receive()


def _call(work: Callable[[Send], None], send: Send) -> None:
    """Each call's messages end with `None`, or with its error."""
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed worker would leak
    send(attempt(partial(work, send)))


def _send_result(work: Callable[[], object], send: Send) -> None:
    send(work())
