"""The server with 32 clients on loopback, against its own empty endpoint, and during a book.

Usage: python benchmarks/server.py [SECONDS for each load] [WORDS in the book]
"""

import asyncio
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import corpus
from timing import print_table

import saaransh

CLIENTS = 32
HEALTH = b"GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n"


def summarize_request(text):
    body = json.dumps({"text": text}, ensure_ascii=False).encode()
    head = b"POST /api/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return b"%bContent-Length: %d\r\n\r\n%b" % (head, len(body), body)


async def client(port, requests, go_on, pause=0.0):
    """Each exchange's request, status, reply and seconds.

    An HTTP library would take more of the machine than the server does.
    """
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    exchanges = []
    for request in requests:
        start = time.perf_counter()
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        exchanges.append((request, int(head[9:12]), reply, time.perf_counter() - start))
        if not go_on():
            break
        await asyncio.sleep(pause)
    writer.close()
    return exchanges


async def load(port, requests, seconds):
    start, turns = time.perf_counter(), cycle(requests)
    clients = [
        client(port, turns, lambda: time.perf_counter() < start + seconds) for _ in range(CLIENTS)
    ]
    exchanges = [exchange for own in await asyncio.gather(*clients) for exchange in own]
    return exchanges, len(exchanges) / (time.perf_counter() - start)


async def during_book(port, book, article):
    reading = asyncio.create_task(client(port, [book], lambda: False))
    others = [client(port, cycle([r]), lambda: not reading.done(), 0.01) for r in (HEALTH, article)]
    return await asyncio.gather(reading, *others)


def errors(exchanges):
    return sum(status != 200 for _, status, _, _ in exchanges)


def milliseconds(exchanges):
    times = [1000 * seconds for *_, seconds in exchanges]
    return f"{statistics.median(times):.1f}", f"{max(times):.0f}"


def unlike_library(exchanges, request_text):
    replies = Counter((request, reply) for request, _, reply, _ in exchanges)
    return sum(
        count
        for (request, reply), count in replies.items()
        if json.loads(reply) != saaransh.summarize(request_text[request]).to_dict()
    )


def articles():
    if corpus.FOLDER.is_dir():
        return "ILSUM 2022 articles", corpus.ilsum_articles()[::4]
    paths = sorted((Path(saaransh.__file__).parent / "samples").glob("*.txt"))
    return "bundled samples", [path.read_text(encoding="utf-8") for path in paths]


async def measure(port, seconds, book_words):
    source, texts = articles()
    request_text = {summarize_request(text): text for text in texts}
    await load(port, request_text, seconds / 5)  # warms up
    empty, empty_rate = await load(port, [HEALTH], seconds)
    full, rate = await load(port, request_text, seconds)
    unlike = unlike_library(full, request_text)
    print_table(
        f"The server: {CLIENTS} clients on the same machine, {source}",
        ["Endpoint", "Requests/s", "Median ms", "Slowest ms", "Errors", "Unlike the library"],
        [
            ["/api/health (empty)", f"{empty_rate:,.0f}", *milliseconds(empty), errors(empty), ""],
            ["/api/summarize", f"{rate:,.0f}", *milliseconds(full), errors(full), unlike],
        ],
    )

    words = cycle(" ".join(texts).split())
    book = summarize_request(" ".join(next(words) for _ in range(book_words)))
    results = await during_book(port, book, next(iter(request_text)))
    print_table(
        f"The server while it summarizes a book of {book_words:,} words",
        ["Request", "Answered", "Median ms", "Slowest ms", "Errors"],
        [
            [name, len(exchanges), *milliseconds(exchanges), errors(exchanges)]
            for name, exchanges in zip(("book", "health check", "article"), results, strict=True)
        ],
    )


def main(seconds=10, book_words=500_000):
    command = [sys.executable, "-m", "saaransh", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = int(re.search(r":(\d+) ", server.stderr.readline())[1])
            asyncio.run(measure(port, seconds, book_words))
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
