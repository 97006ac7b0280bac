"""A table's progress and result, as a stream of JSON Lines."""

import os
import secrets
import shutil
import tempfile
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from saaransh.errors import SaaranshError
from saaransh.web.lanes import Lane
from saaransh.web.uploads import Upload, summarize_upload
from saaransh.web.work import to_json

JSON_LINES = "application/jsonl"


class TableEvents(Response):
    """However it ends, the work stops and the table's temporary folder goes with it."""

    def __init__(self, lane: Lane, upload: Upload) -> None:
        super().__init__()
        self._lane, self._upload = lane, upload

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The worker makes it, and whichever of us outlives the other removes it.
        folder = os.path.join(tempfile.gettempdir(), f"saaransh-{secrets.token_hex(8)}")
        call = partial(summarize_upload, self._upload, folder)
        try:
            async with aclosing(self._lane.stream(call)) as events:
                first = await anext(events)  # until this, a failure can still set the status
                lines = _lines(first, events)
                await StreamingResponse(lines, media_type=JSON_LINES)(scope, receive, send)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


async def _lines(first: bytes, others: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    yield first + b"\n"
    try:
        async for event in others:
            yield event + b"\n"
    except SaaranshError as error:
        yield to_json({"detail": str(error)}) + b"\n"
