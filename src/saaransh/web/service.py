"""Decides where each call runs, so that a book never holds up an article."""

from contextlib import closing
from functools import partial

from saaransh import limits
from saaransh.errors import SaaranshError
from saaransh.methods import METHODS, method_of
from saaransh.options import DEFAULT_METHOD, Options, check
from saaransh.web import work
from saaransh.web.batcher import Batcher
from saaransh.web.lanes import Lane
from saaransh.web.schemas import REQUEST_OPTIONS, WithOptions
lazy from saaransh.model.storage import load_model

# A request within these takes a fraction of a second.
_SHORT_BYTES, _SHORT_COMPONENTS = 200_000, 10


class Service:
    def __init__(self, model: str | None) -> None:
        self._model = model
        self.default_method = DEFAULT_METHOD if model is None else _method_fitted(model)
        self.short = Lane(1, limits.MAX_OPEN_REQUESTS)
        self.long = Lane(2, limits.MAX_WAITING_LONG_JOBS)
        self._neural = Lane(1, limits.MAX_WAITING_LONG_JOBS)  # so the encoder loads once
        self._batcher = Batcher(self.short)

    def options(self, body: WithOptions) -> Options:
        """A request's options, checked, with the server's model if that is for its method."""
        given = body.model_dump(include=set(REQUEST_OPTIONS), exclude_none=True)
        options = check({"method": self.default_method} | given)
        if self._model and options["method"] == self.default_method:
            options["model"] = self._model
        return options

    def lane(self, size: int | None = None, options: Options | None = None) -> Lane:
        """The lane for a request of `size` bytes. A file's size tells nothing: give none."""
        if options and method_of(options).neural:
            return self._neural
        if options and (options.get("components") or 0) > _SHORT_COMPONENTS:
            return self.long
        return self.short if size is not None and size <= _SHORT_BYTES else self.long

    async def summarize(self, article: work.Article, size: int) -> bytes:
        lane = self.lane(size, article.options)
        # One client's text must not be part of another's corpus.
        if lane is not self.short or article.options.get("scope") == "corpus":
            return await lane.run(partial(work.summarize, article))
        reply = await self._batcher.summarize(article)
        if isinstance(reply, SaaranshError):
            raise reply
        return reply

    async def fault(self, method: str) -> SaaranshError | None:
        """Why a method cannot run here with nothing more installed or downloaded, if it cannot."""
        try:
            options = self.options(WithOptions.model_validate({"method": method}))
            await self.summarize(work.Article("A trial.", None, options), 0)
        except SaaranshError as error:
            return error
        return None

    def close(self) -> None:
        for lane in (self.short, self.long, self._neural):
            lane.close()


async def check_model(model: str) -> None:
    """Raise unless the model's method can run here."""
    with closing(Service(model)) as service:
        if fault := await service.fault(service.default_method):
            raise fault


def _method_fitted(model: str) -> str:
    neural = bool(load_model(model).encoder)
    return next(name for name, each in METHODS.items() if each.trained and each.neural == neural)
