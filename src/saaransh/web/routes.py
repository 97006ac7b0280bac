"""The HTTP API. A docstring here is that endpoint's OpenAPI description."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, cast

from fastapi import APIRouter, File, Form, Request, Response, UploadFile

from saaransh import limits
from saaransh.files.tables.formats import FORMATS
from saaransh.methods import METHODS
from saaransh.options import Options
from saaransh.text.languages import languages
from saaransh.version import __version__
from saaransh.web import schemas, work
from saaransh.web.events import JSON_LINES, TableEvents
from saaransh.web.service import Service
from saaransh.web.uploads import Upload

SAMPLES = Path(__file__).parents[1] / "samples"
_PROBLEMS = {
    400: "The body cannot be read.",
    403: "Another site's page sent the request.",
    408: "The body stopped arriving.",
    413: "The request is too large.",
    422: "A field, text or file cannot be used.",
    503: "The server is busy.",
}
router = APIRouter(prefix="/api")
post = partial(
    router.post,
    responses={
        code: {"model": schemas.Problem, "description": why} for code, why in _PROBLEMS.items()
    },
)


@post("/summarize", response_model=schemas.Summary)
async def summarize(body: schemas.SummarizeBody, request: Request) -> Response:
    """Summarize a text. The reply is that of `saaransh summarize --format json`."""
    service = _service(request)
    article = work.Article(body.text, body.title, service.options(body))
    return _json(await service.summarize(article, len(await request.body())))


@post("/summarize-many", response_model=schemas.Summaries)
async def summarize_many(body: schemas.ManyBody, request: Request) -> Response:
    """Summarize each text, in order. One that cannot be used keeps its place, with an `error`."""
    options = _service(request).options(body)
    call = partial(work.summarize_many, body.texts, body.titles, options)
    return await _answer(request, call, options)


@post("/summarize-file", response_model=schemas.FileSummary)
async def summarize_file(
    form: Annotated[schemas.DocumentForm, File()], request: Request
) -> Response:
    """Summarize a document: plain text, Markdown, HTML, DOCX, PDF or a picture."""
    service = _service(request)
    options = service.options(form)
    call = partial(work.summarize_file, *await _read(form.file), form.title, options)
    return _json(await service.lane(options=options).run(call))


@post("/read-file", response_model=schemas.Document)
async def read_file(
    request: Request, file: UploadFile, lang: Annotated[str | None, Form()] = None
) -> Response:
    """A document's title and text, which the offsets of its summary count in."""
    call = partial(work.read_file, *await _read(file), lang)
    return _json(await _service(request).long.run(call))


@post("/summarize-table", openapi_extra={"responses": {"200": {"content": {JSON_LINES: {}}}}})
async def summarize_table(form: Annotated[schemas.TableForm, File()], request: Request) -> Response:
    """Summarize each row of a table. The reply is JSON Lines.

    Lines of `{"rows", "share"}` report progress. The last is `{"rows", "empty", "name", "file"}`,
    with the table of summaries in Base64, or `{"detail"}` if a later row could not be read.
    """
    service = _service(request)
    options = service.options(form)
    columns = {role: getattr(form, f"{role}_column") for role in ("id", "text", "title", "lang")}
    upload = Upload(*await _read(form.file), columns, options)
    return TableEvents(service.lane(options=options), upload)


@post("/split", response_model=schemas.Sentences)
async def split(body: schemas.SplitBody, request: Request) -> Response:
    """A text's language and sentences."""
    return await _answer(request, partial(work.split, body.text, body.lang))


@post("/keywords", response_model=schemas.Keywords)
async def keywords(body: schemas.KeywordsBody, request: Request) -> Response:
    """A text's key words and phrases, the best first."""
    return await _answer(request, partial(work.keywords, body.text, body.top, body.lang))


@post("/rouge", response_model=schemas.Scores)
async def rouge(body: schemas.RougeBody, request: Request) -> Response:
    """Mean ROUGE of the candidates, each against its reference or the best of its list."""
    call = partial(work.score, body.candidates, body.references, body.profile)
    return await _answer(request, call)


@post("/shared-words", response_model=schemas.SharedWords)
async def shared_words(body: schemas.PairBody, request: Request) -> Response:
    """Where a summary and its reference have the same words."""
    return await _answer(request, partial(work.shared_words, body.candidate, body.reference))


@router.get("/health")
async def health() -> dict[str, str]:
    """Answers at once, whatever the workers are doing."""
    return {"status": "ok", "version": __version__}


@router.get("/methods")
async def methods(request: Request) -> dict[str, list[str]]:
    """The methods that work on this server. The first call may have to load an encoder."""
    fault = _service(request).fault
    return {"methods": [m for m in METHODS if not METHODS[m].neural or not await fault(m)]}


@router.get("/settings", include_in_schema=False)
async def settings(request: Request) -> dict[str, Any]:
    """What the page needs before it can start."""
    default = _service(request).default_method
    return {
        "methods": [name for name in METHODS if not METHODS[name].neural or name == default],
        "default_method": default,
        "languages": [{"code": each.code, "name": each.name} for each in languages()],
        "samples": [path.stem for path in SAMPLES.glob("*.txt")],
        "table_extensions": [suffix for suffix in FORMATS if suffix != ".txt"],
        "max_request_bytes": limits.MAX_REQUEST_BYTES,
    }


def _service(request: Request) -> Service:
    return cast("Service", request.state.service)


async def _answer(
    request: Request, call: Callable[[], bytes], options: Options | None = None
) -> Response:
    return _json(await _service(request).lane(len(await request.body()), options).run(call))


async def _read(file: UploadFile) -> tuple[bytes, str]:
    return await file.read(), file.filename or "the file"


def _json(content: bytes) -> Response:
    return Response(content, media_type="application/json")
