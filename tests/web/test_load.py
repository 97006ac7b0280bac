"""Limits and failures, with the limits lowered and jobs made to fail."""

import asyncio
import os
import time
from functools import partial

import pytest

from saaransh import limits
from saaransh.errors import WorkerError
from saaransh.web.lanes import BusyError, InternalError, Lane, attempt

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx2")


def post_in_chunks(chunks):
    """The reply, the next health check's, and how many chunks were read."""
    from saaransh.web.app import create_app

    read = []

    async def body():
        for chunk in chunks:
            read.append(chunk)
            yield chunk
        await asyncio.Event().wait()  # the client stalls

    async def post():
        transport = httpx.ASGITransport(create_app())
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.post("/api/split", content=body()), await client.get("/api/health")

    return *asyncio.run(post()), len(read)


@pytest.mark.parametrize(
    ("limit", "value", "status", "chunks_read"),
    [
        ("MAX_REQUEST_BYTES", 250, 413, 3),
        ("MAX_OPEN_REQUEST_BYTES", 150, 503, 2),
        ("MAX_OPEN_REQUESTS", 0, 503, 0),
    ],
)
def test_past_a_limit_the_rest_is_not_read(monkeypatch, limit, value, status, chunks_read):
    monkeypatch.setattr(limits, limit, value)
    reply, health, read = post_in_chunks([b" " * 100] * 50)
    assert (reply.status_code, health.status_code, read) == (status, 200, chunks_read)
    assert ("retry-after" in reply.headers) == (status == 503)
    assert ("busy" if status == 503 else "limit") in reply.json()["detail"]


def test_a_stalled_upload_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UPLOAD_PAUSE_SECONDS", 0.05)
    assert post_in_chunks([b"{"])[0].status_code == 408


def test_workers_refuse_a_long_queue_and_outlive_failures():
    async def story(lane):
        calls = [lane.run(os.getpid) for _ in range(3)]
        first, second, third = await asyncio.gather(*calls, return_exceptions=True)
        assert first == second != os.getpid()
        assert isinstance(third, BusyError)
        with pytest.raises(WorkerError):
            await lane.run(partial(os._exit, 1))
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(lane.run(partial(time.sleep, 600)), 0.2)
        assert await lane.run(partial(abs, -1)) == 1

    lane = Lane(1, most_waiting=1)
    try:
        asyncio.run(story(lane))
    finally:
        lane.close()


def test_a_fault_of_ours_is_logged_without_the_text(caplog):
    error = attempt(partial(int, "a private note"))
    assert isinstance(error, InternalError)
    assert "ValueError" in caplog.text
    assert "private" not in caplog.text + str(error)
