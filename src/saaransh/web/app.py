"""Puts the page and the API together, and serves them."""

import asyncio
import logging
import mimetypes
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, closing
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.formparsers import MultiPartParser

from saaransh import limits
from saaransh.text.tokens import counter, tokenizer_file
from saaransh.version import __version__
from saaransh.web.guard import Guard
from saaransh.web.problems import HANDLERS
from saaransh.web.routes import SAMPLES, router
from saaransh.web.service import Service, check_model

_STATIC = Path(__file__).parent / "static"
# Windows takes these from its registry, where any program may have changed them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


def create_app(
    model: str | None = None, tokenizer: str | None = None, hosts: Collection[str] = ()
) -> FastAPI:
    """`hosts` are the names that it answers to besides `localhost`. `*` is any."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Service]]:
        with closing(Service(model, tokenizer)) as service:
            await service.fault(service.default_method)  # so that no request waits for a worker
            yield {"service": service}

    if model is not None:
        asyncio.run(check_model(model))
    if tokenizer is not None:  # found and read now, so that no request leads to the hub
        counter(tokenizer := os.path.abspath(tokenizer_file(tokenizer)))
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    MultiPartParser.spool_max_size = limits.MAX_REQUEST_BYTES  # an upload stays in memory
    app = FastAPI(
        title="Saaransh",
        summary="Extractive summaries, and their scores, for Indian languages.",
        version=__version__,
        lifespan=lifespan,
        exception_handlers=HANDLERS,
        # FastAPI's own pages load scripts from other hosts, and its telemetry may quote a request.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.is_stopping = lambda: False
    app.add_middleware(Guard, hosts={name.lower() for name in hosts})
    app.include_router(router)
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/samples", StaticFiles(directory=SAMPLES))
    return app


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Answer on `listener` until interrupted."""
    logging.getLogger("python_multipart").setLevel(logging.ERROR)  # it quotes malformed uploads
    # Uvicorn raises the signal again once it has cancelled the requests. They must still tidy up.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    config = uvicorn.Config(app, log_level="error", access_log=False, timeout_graceful_shutdown=2)
    server = uvicorn.Server(config)
    app.state.is_stopping = lambda: server.should_exit
    server.run([listener])
