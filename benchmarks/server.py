"""The server with 32 clients on loopback: against its empty endpoint, and during long jobs.

Usage: python benchmarks/server.py [SECONDS for each load] [WORDS in the book] [PAGES in the scan]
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
import scans
from timing import print_table

import saaransh

CLIENTS = 32
REPLIES = {}  # one copy of each, or a long run would hold gigabytes
SAMPLES = Path(saaransh.__file__).parent / "samples"
HEALTH = b"GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n"


def post(route, kind, body):
    head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n"
    return b"%bContent-Length: %d\r\n\r\n%b" % (head.encode(), len(body), body)


def summarize_request(text):
    body = json.dumps({"text": text}, ensure_ascii=False).encode()
    return post("summarize", "application/json", body)


def scan_request(pages):
    """A PDF of pictures, with the Hindi sample on every page."""
    paragraphs = (SAMPLES / "hi.txt").read_text(encoding="utf-8").split("\n\n")[1:]
    pdf = scans.saved([scans.scanned(scans.typeset(paragraphs, "hi")[0])] * pages)
    part = b'--PART-END\r\nContent-Disposition: form-data; name="file"; filename="scan.pdf"\r\n\r\n'
    body = b"%b%b\r\n--PART-END--\r\n" % (part, pdf)
    return post("read-file", "multipart/form-data; boundary=PART-END", body)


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
        reply = REPLIES.setdefault(reply, reply)
        exchanges.append((request, int(head[9:12]), reply, time.perf_counter() - start))
        if not go_on():
            break
        await asyncio.sleep(pause)
    writer.close()
    return exchanges


async def load(port, requests, until):
    """The exchanges of all clients while `until` is awaited, and how many there were a second."""
    start, turns, waiting = time.perf_counter(), cycle(requests), asyncio.ensure_future(until)
    clients = [client(port, turns, lambda: not waiting.done()) for _ in range(CLIENTS)]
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
    paths = sorted(SAMPLES.glob("*.txt"))
    return "bundled samples", [path.read_text(encoding="utf-8") for path in paths]


async def measure(port, seconds, book_words, pages):
    source, texts = articles()
    request_text = {summarize_request(text): text for text in texts}
    await load(port, request_text, asyncio.sleep(seconds / 5))  # warms up
    empty, empty_rate = await load(port, [HEALTH], asyncio.sleep(seconds))
    full, rate = await load(port, request_text, asyncio.sleep(seconds))
    unlike = unlike_library(full, request_text)
    print_table(
        f"The server: {CLIENTS} clients on the same machine, {source}",
        ["Endpoint", "Requests/s", "Median ms", "Slowest ms", "Errors", "Unlike the library"],
        [
            ["/api/health (empty)", f"{empty_rate:,.0f}", *milliseconds(empty), errors(empty), ""],
            ["/api/summarize", f"{rate:,.0f}", *milliseconds(full), errors(full), unlike],
        ],
    )

    reading = asyncio.create_task(client(port, [scan_request(pages)], lambda: False))
    beside, beside_rate = await load(port, request_text, reading)
    ((_, _, reply, scan_seconds),) = scan = reading.result()
    read = len(json.loads(reply).get("pages", ()))
    print_table(
        f"The server while it reads a scan: {read} of {pages} pages in {scan_seconds:.0f} s",
        ["/api/summarize", "Requests/s", "Of the idle rate", "Median ms", "Slowest ms", "Errors"],
        [
            [name, f"{own:,.0f}", f"{own / rate:.0%}", *milliseconds(each), errors(each + more)]
            for name, own, each, more in (
                ("Otherwise idle", rate, full, []),
                ("During the scan", beside_rate, beside, scan),
            )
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


def main(seconds=10, book_words=500_000, pages=50):
    command = [sys.executable, "-m", "saaransh", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            port = int(re.search(r":(\d+) ", server.stderr.readline())[1])
            asyncio.run(measure(port, seconds, book_words, pages))
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
