"""Worker processes. The library runs only in them, so the server's own is always free to answer."""

import asyncio
import logging
import multiprocessing
import os
import traceback
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, cast

from saaransh.errors import SaaranshError, WorkerError
lazy from saaransh.pipeline.workers import start_worker

Send = Callable[[Any], None]


class BusyError(SaaranshError):
    """The server holds as much work as it may."""

    def __init__(self) -> None:
        super().__init__("The server is busy. Try again in a moment.")


class InternalError(SaaranshError):
    """A fault of ours, not of the request."""


class Workers:
    """Processes that take one job each. A job that is abandoned or crashes costs only its own."""

    def __init__(self, count: int, most_waiting: int) -> None:
        self._all = [_Worker() for _ in range(count)]
        self._idle = list(self._all)
        self._free = asyncio.Semaphore(count)
        self._room = count + most_waiting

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
                worker, finished = self._idle.pop(), False
                try:
                    message = await asyncio.to_thread(worker.ask, work)
                    while not isinstance(message, SaaranshError | None):
                        yield message
                        message = await asyncio.to_thread(worker.receive)
                    finished = True
                finally:
                    if not finished:
                        worker.stop()
                    self._idle.append(worker)
        finally:
            self._room += 1
        if message is not None:
            raise message

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()


class _Worker:
    """A process, started when it is first needed and again after it has ended."""

    def __init__(self) -> None:
        self._process: multiprocessing.process.BaseProcess | None = None

    def ask(self, work: Callable[[Send], None]) -> Any:
        """Hand over a job, and wait for its first message."""
        if self._process is None or not self._process.is_alive():
            # A fork would inherit the clients' sockets, and keep them open.
            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_take_jobs, args=(theirs,), daemon=True)
            process.start()
            self._process = process
            theirs.close()
        with suppress(OSError):  # `receive` reports a death
            self._pipe.send(work)
        return self.receive()

    def receive(self) -> Any:
        try:
            return self._pipe.recv()
        except EOFError, OSError:
            self.stop()
            return WorkerError("The work was cut short, perhaps for lack of memory. Try again.")

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()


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


def _take_jobs(pipe: Connection) -> None:
    """Each job's messages end with `None`, or with its error."""
    os.environ["HF_HUB_OFFLINE"] = "1"  # no request may start a download
    start_worker()
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            pipe.send(attempt(partial(pipe.recv(), pipe.send)))


def _send_result(work: Callable[[], object], send: Send) -> None:
    send(work())
