"""The reply to a long request: its progress, its result, and its end when the client leaves."""

import asyncio
import os
import secrets
import shutil
import tempfile
from collections.abc import AsyncGenerator
from contextlib import aclosing

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from saaransh.errors import SaaranshError
from saaransh.web.problems import STOPPED, cause_of
from saaransh.web.work import to_json

JSON_LINES = "application/jsonl"


def scratch_path() -> str:
    """A worker makes this folder. Whichever of it and the server lasts longer removes it."""
    return os.path.join(tempfile.gettempdir(), f"saaransh-{secrets.token_hex(8)}")


class Job(Response):
    """The last of `events`, or if it `streams`, a line for each.

    However it ends, the work stops and `folder` goes with it.
    """

    def __init__(
        self, events: AsyncGenerator[bytes], *, streams: bool = False, folder: str | None = None
    ) -> None:
        super().__init__()
        self._events, self._streams, self._folder = events, streams, folder
        self._has_begun = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answering = asyncio.create_task(self._answer(scope, receive, send))
        # The body has been read, so all that can still come is word that the client has left.
        leaving = asyncio.ensure_future(receive())
        leaving.add_done_callback(lambda _: answering.cancel())
        try:
            await answering
        except SaaranshError as error:
            if not self._has_begun:  # until then, a failure can still set the status
                raise
            await _fail(send, cause_of(error, scope["app"]))
        except asyncio.CancelledError:
            if not leaving.done():
                if self._has_begun:
                    await _fail(send, STOPPED)
                raise
        finally:
            leaving.cancel()
            if self._folder:
                shutil.rmtree(self._folder, ignore_errors=True)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._events) as events:
            async for event in events:
                if self._streams:
                    await self._send_line(send, event)
        if self._streams:
            await send({"type": "http.response.body"})
        else:
            await Response(event, media_type="application/json")(scope, receive, send)

    async def _send_line(self, send: Send, event: bytes) -> None:
        if not self._has_begun:
            self._has_begun = True
            # The second asks nginx to pass each line on as it comes.
            headers = [(b"content-type", JSON_LINES.encode()), (b"x-accel-buffering", b"no")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": event + b"\n", "more_body": True})


async def _fail(send: Send, cause: str) -> None:
    await send({"type": "http.response.body", "body": to_json({"detail": cause}) + b"\n"})
