"""Decides where each call runs, so that a book never holds up an article."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, closing, suppress
from functools import partial

from saaransh import limits
from saaransh.errors import OptionError, SaaranshError
from saaransh.methods import METHODS, method_of
from saaransh.options import DEFAULT_METHOD, Options, check
from saaransh.web import work
from saaransh.web.batcher import Batcher
from saaransh.web.lanes import Lane, Work
from saaransh.web.schemas import REQUEST_OPTIONS, WithOptions
lazy from saaransh.model.storage import load_model

# A request within these takes a fraction of a second.
_SHORT_BYTES, _SHORT_NEURAL_BYTES, _SHORT_COMPONENTS = 200_000, 30_000, 10
_PASSING_BYTES, _PASSING_SECONDS = 5_000_000, 10


class Service:
    def __init__(self, model: str | None, tokenizer: str | None = None) -> None:
        self._model, self._tokenizer = model, tokenizer
        self.default_method = DEFAULT_METHOD if model is None else _method_fitted(model)
        self._short = Lane(1, limits.MAX_OPEN_REQUESTS)
        self._long = Lane(2, limits.MAX_WAITING_LONG_JOBS, gives_way=True)
        self._passing = Lane(1, limits.MAX_WAITING_LONG_JOBS)
        # Apart from the others, since each of their workers loads an encoder.
        self._short_neural = Lane(1, limits.MAX_WAITING_LONG_JOBS)
        self._long_neural = Lane(1, limits.MAX_WAITING_LONG_JOBS, gives_way=True)
        self._batcher = Batcher(self._short)

    def options(self, body: WithOptions) -> Options:
        """A request's options, checked, with the server's model and tokenizer where they apply."""
        given = body.model_dump(include=set(REQUEST_OPTIONS), exclude_none=True)
        if "tokens" in given:
            if self._tokenizer is None:
                raise OptionError(
                    "This server has no tokenizer to count tokens. Start it with --tokenizer, "
                    "or give another length."
                )
            given["tokenizer"] = self._tokenizer
        options = check({"method": self.default_method} | given)
        if self._model and options["method"] == self.default_method:
            options["model"] = self._model
        return options

    async def run_short(self, call: Callable[[], bytes], options: Options | None) -> bytes:
        return await (self._short_neural if _is_neural(options) else self._short).run(call)

    async def run_long(
        self, call: Work, size: int, options: Options | None
    ) -> AsyncGenerator[bytes]:
        """The call's progress, then its result.

        Nothing tells a note from a scan before it is read. So where a small request would have to
        wait, it first gets a few seconds in the passing lane, and starts again if they are too few.
        """
        lane = self._long_neural if _is_neural(options) else self._long
        if lane is self._long and lane.is_full and size <= _PASSING_BYTES:
            with suppress(TimeoutError):
                async with aclosing(self._passing.stream(call, _PASSING_SECONDS)) as events:
                    async for event in events:
                        yield event
                return
        async with aclosing(lane.stream(call)) as events:
            async for event in events:
                yield event

    async def summarize_short(self, article: work.Article) -> bytes:
        # One client's text must not be part of another's corpus.
        if _is_neural(article.options) or article.options.get("scope") == "corpus":
            return await self.run_short(partial(work.summarize, article), article.options)
        reply = await self._batcher.summarize(article)
        if isinstance(reply, SaaranshError):
            raise reply
        return reply

    async def fault(self, method: str) -> SaaranshError | None:
        """Why a method cannot run here with nothing more installed or downloaded, if it cannot."""
        try:
            options = self.options(WithOptions.model_validate({"method": method}))
            await self.summarize_short(work.Article("A trial.", None, options))
        except SaaranshError as error:
            return error
        return None

    def close(self) -> None:
        for lane in (self._short, self._long, self._passing, self._short_neural, self._long_neural):
            lane.close()


def is_short(size: int, options: Options | None) -> bool:
    """Of a body of JSON. A file's size tells nothing."""
    most = _SHORT_NEURAL_BYTES if _is_neural(options) else _SHORT_BYTES
    return size <= most and ((options or {}).get("components") or 0) <= _SHORT_COMPONENTS


def _is_neural(options: Options | None) -> bool:
    return options is not None and method_of(options).neural


async def check_model(model: str) -> None:
    """Raise unless the model's method can run here."""
    with closing(Service(model)) as service:
        if fault := await service.fault(service.default_method):
            raise fault


def _method_fitted(model: str) -> str:
    neural = bool(load_model(model).encoder)
    return next(name for name, each in METHODS.items() if each.trained and each.neural == neural)
