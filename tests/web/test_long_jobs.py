"""Long jobs hold up no short ones, and stop when their clients leave."""

import asyncio
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import pytest

import saaransh
from saaransh.web.lanes import silently

pytest.importorskip("fastapi")

TEXT = "The lake is full again. Birds came back to the lake. Farmers are glad."


@pytest.fixture(scope="module")
def long_scan(scan):
    return {"file": ("long.pdf", scan([TEXT] * 300, "en"))}


def test_32_clients_a_note_and_a_table_are_answered_while_scans_are_read(
    client, server, long_scan, wait_until_idle
):
    with ExitStack() as scans:
        for _ in range(2):
            sent = client.stream("POST", "/api/read-file", files=long_scan, data={"progress": True})
            lines = scans.enter_context(closing(scans.enter_context(sent).iter_lines()))
            assert json.loads(next(lines))["total"] == 300
        with ThreadPoolExecutor(32) as clients:
            replies = clients.map(
                lambda _: client.post("/api/summarize", json={"text": TEXT}), range(96)
            )
        assert [reply.json() for reply in replies] == [saaransh.summarize(TEXT).to_dict()] * 96
        note = client.post("/api/read-file", files={"file": ("note.txt", TEXT)})
        table = client.post("/api/summarize-table", files={"file": ("a.csv", f"text\n{TEXT}")})
        assert (note.json()["text"], json.loads(table.content.splitlines()[-1])["rows"]) == (
            TEXT,
            1,
        )
        with pytest.raises(pytest.fail.Exception):  # since the scans are still being read
            wait_until_idle(server, looks=3)
    wait_until_idle(server)


def test_twelve_abandoned_requests_stop(client, server, long_scan, book, wait_until_idle):
    requests = [
        client.build_request("POST", "/api/read-file", files=long_scan),
        client.build_request("POST", "/api/summarize-file", files=long_scan),
        client.build_request("POST", "/api/summarize", json={"text": book * 5, "method": "kl"}),
        client.build_request("POST", "/api/summarize-many", json={"texts": [book] * 5}),
    ]
    with ExitStack() as lines:
        for request in requests * 3:
            line = lines.enter_context(
                socket.create_connection((request.url.host, request.url.port))
            )
            head = b"".join(b"%b: %b\r\n" % each for each in request.headers.raw)
            line.sendall(
                b"POST %b HTTP/1.1\r\n%b\r\n%b" % (request.url.raw_path, head, request.read())
            )
        with pytest.raises(pytest.fail.Exception):  # since the work has begun
            wait_until_idle(server, looks=5)
    wait_until_idle(server)


def test_a_job_too_long_for_the_passing_lane_waits_its_turn(monkeypatch):
    from saaransh.web import service

    async def story(own):
        async def run(call):
            return [event async for event in own.run_long(silently(call), 0, None)]

        others = [asyncio.create_task(run(partial(time.sleep, 600))) for _ in range(2)]
        late = asyncio.create_task(run(partial(max, 1, 2)))
        await asyncio.sleep(0.3)
        assert not late.done()
        others[0].cancel()
        assert await late == [2]
        others[1].cancel()
        await asyncio.wait(others)

    monkeypatch.setattr(service, "_PASSING_SECONDS", 1e-9)
    with closing(service.Service(None)) as own:
        asyncio.run(story(own))
