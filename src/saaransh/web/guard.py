"""What every request passes through: limits on size and load, and the browser's safety headers."""

import asyncio
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from saaransh import limits
from saaransh.web.lanes import BusyError
from saaransh.web.problems import STOPPED
from saaransh.web.sites import why_foreign

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class Guard:
    """Judges load as a body is read, so a health check, which has none, always passes."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts
        self._open_requests = 0
        self._open_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        size, uploading, answering = 0, True, False

        async def receive_within_limits() -> Message:
            nonlocal size, uploading
            if not uploading:
                return await receive()
            if not size:
                self._admit(Headers(scope=scope))
            message = await _receive_in_time(receive)
            uploading = message.get("more_body", False)
            if body := message.get("body"):
                size += len(body)
                self._open_bytes += len(body)
                _check_size(size)
                _check_load(self._open_bytes, limits.MAX_OPEN_REQUEST_BYTES)
            return message

        async def send_with_headers(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        cause = why_foreign(scope["method"], Headers(scope=scope), self._hosts)
        app = JSONResponse({"detail": cause}, 403) if cause else self._app
        self._open_requests += 1
        try:
            await app(scope, receive_within_limits, send_with_headers)
        except asyncio.CancelledError:  # the server is stopping, and would log a traceback
            if not answering:
                await JSONResponse({"detail": STOPPED}, 503)(scope, receive, send)
        finally:
            self._open_requests -= 1
            self._open_bytes -= size

    def _admit(self, headers: Headers) -> None:
        _check_size(int(headers.get("content-length", 0)))
        _check_load(self._open_requests, limits.MAX_OPEN_REQUESTS)


async def _receive_in_time(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(limits.MAX_UPLOAD_PAUSE_SECONDS):
            return await receive()
    except TimeoutError:
        raise HTTPException(408, "The request stopped arriving. Send it again.") from None


def _check_size(size: int) -> None:
    if size > limits.MAX_REQUEST_BYTES:
        raise HTTPException(
            413,
            f"The request is over the limit of {limits.MAX_REQUEST_BYTES / 1e6:g} MB. "
            "Send it in parts, or use the saaransh command.",
        )


def _check_load(load: int, limit: int) -> None:
    if load > limit:
        raise HTTPException(503, str(BusyError()))
