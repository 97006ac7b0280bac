"""Answers the short articles of many clients in one batch, at a fraction of the cost of each."""

import asyncio
from functools import partial

from saaransh.errors import SaaranshError
from saaransh.web.lanes import Lane
from saaransh.web.work import Article, summarize_each


class Batcher:
    """No request waits for company: a batch is whatever arrived during the one before."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._waiting: dict[asyncio.Future[bytes | SaaranshError], Article] = {}
        self._draining: asyncio.Task[None] | None = None

    async def summarize(self, article: Article) -> bytes | SaaranshError:
        future = asyncio.Future[bytes | SaaranshError]()
        self._waiting[future] = article
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, {}
            try:
                replies = await self._lane.run(partial(summarize_each, list(batch.values())))
            except SaaranshError as error:
                replies = [error] * len(batch)
            for future, reply in zip(batch, replies, strict=True):
                if not future.cancelled():
                    future.set_result(reply)
