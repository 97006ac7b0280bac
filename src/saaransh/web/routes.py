"""The HTTP API. A docstring here is that endpoint's OpenAPI description."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, cast

from fastapi import APIRouter, File, Request, Response, UploadFile

from saaransh import limits
from saaransh.errors import OptionError
from saaransh.files.tables.formats import FORMATS
from saaransh.files.tables.source import PACKINGS
from saaransh.methods import METHODS
from saaransh.options import Options
from saaransh.text.languages import languages
from saaransh.version import __version__
from saaransh.web import documents, schemas, tables, work
from saaransh.web.jobs import JSON_LINES, Job, scratch_path
from saaransh.web.lanes import silently
from saaransh.web.service import Service, is_short

SAMPLES = Path(__file__).parents[1] / "samples"
_PROBLEMS = {
    400: "The body cannot be read.",
    403: "Another site's page sent the request, or it names another host.",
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
_STREAMED: dict[str, Any] = {"responses": {"200": {"content": {JSON_LINES: {}}}}}


@post("/summarize", response_model=schemas.Summary)
async def summarize(body: schemas.SummarizeBody, request: Request) -> Response:
    """Summarize a text. The reply is that of `saaransh summarize --format json`."""
    service = _service(request)
    article = work.Article(body.text, body.title, service.options(body))
    if is_short(len(await request.body()), article.options):
        return _json(await service.summarize_short(article))
    return await _answer(request, partial(work.summarize, article), article.options)


@post("/summarize-many", response_model=schemas.Summaries)
async def summarize_many(body: schemas.ManyBody, request: Request) -> Response:
    """Summarize each text, in order. One that cannot be used keeps its place, with an `error`."""
    options = _service(request).options(body)
    call = partial(work.summarize_many, body.texts, body.titles, options)
    return await _answer(request, call, options)


@post("/compress", response_model=schemas.Summaries)
async def compress(body: schemas.CompressBody, request: Request) -> Response:
    """What answers the query in each passage, in order. The length is for all of them together.

    A passage that does not help has an empty `text`. Offsets count in each passage.
    """
    options = _service(request).options(body)
    call = partial(work.compress, body.passages, body.query, options)
    return await _answer(request, call, options)


@post("/summarize-documents", response_model=schemas.Summary)
async def summarize_documents(body: schemas.DocumentsBody, request: Request) -> Response:
    """One summary of one or several documents. Each sentence has its source and its place."""
    options = _service(request).options(body)
    given = [dict(each) for each in body.documents]
    call = partial(documents.summarize_given, given, body.title, options)
    return await _answer(request, call, options)


@post("/outline", response_model=schemas.Outline)
async def outline(body: schemas.OutlineBody, request: Request) -> Response:
    """A summary of each section. The reply is that of `saaransh summarize --outline`."""
    options = _service(request).options(body)
    return await _answer(request, partial(documents.outline_given, dict(body), options), options)


@post(
    "/summarize-file",
    response_model=schemas.FileSummary | schemas.FileOutline,
    openapi_extra=_STREAMED,
)
async def summarize_file(
    form: Annotated[schemas.DocumentForm, File()], request: Request
) -> Response:
    """Summarize a document, or several as one: text, HTML, DOCX, PDF, a scan or subtitles."""
    service = _service(request)
    options = service.options(form)
    if form.outline and len(form.file) > 1:
        raise OptionError("outline is for one document. Send one file, or leave it out.")
    files = [await _read(each) for each in form.file]
    call = partial(documents.summarize_files, files, form.title or None, form.outline, options)
    size = sum(len(each.data) for each in files)
    return Job(service.run_long(call, size, options), streams=form.progress)


@post("/read-file", response_model=schemas.Document, openapi_extra=_STREAMED)
async def read_file(form: Annotated[schemas.ReadForm, File()], request: Request) -> Response:
    """A document's title and text, which the offsets of its summary count in, and its places."""
    file = await _read(form.file)
    call = partial(documents.read_file, file, form.lang)
    return Job(_service(request).run_long(call, len(file.data), None), streams=form.progress)


@post("/preview-table", response_model=schemas.Preview)
async def preview_table(
    form: Annotated[schemas.DatedColumnsForm, File()], request: Request
) -> Response:
    """A table's first rows, and the columns that would be read."""
    table = await _read_table(form)
    call = silently(partial(tables.preview, table))
    return Job(_service(request).run_long(call, len(table.file.data), None))


@post("/summarize-table", openapi_extra=_STREAMED)
async def summarize_table(form: Annotated[schemas.TableForm, File()], request: Request) -> Response:
    """Summarize each row of a table. The reply is JSON Lines.

    Lines of `{"rows", "share"}` report progress. The last is `{"rows", "empty", "name", "file"}`,
    with the table of summaries in Base64, or `{"detail"}` if a later row could not be read.
    """
    service = _service(request)
    options, table, folder = service.options(form), await _read_table(form), scratch_path()
    output = tables.Output(folder, form.format, form.keep_columns, form.details)
    call = partial(tables.summarize_rows, table, output, options)
    return Job(service.run_long(call, len(table.file.data), options), streams=True, folder=folder)


@post("/digest", response_model=schemas.Digest)
async def digest(body: schemas.DigestBody, request: Request) -> Response:
    """Group articles into stories, and summarize each. `lang` is the reader's language."""
    options = _service(request).options(body)
    settings = {"top": body.top, "date_order": body.date_order, **options}
    return await _answer(request, partial(work.digest, body.articles, settings), options)


@post("/digest-table", response_model=schemas.DigestFiles)
async def digest_table(form: Annotated[schemas.DigestForm, File()], request: Request) -> Response:
    """A table's digest, in each form that `saaransh digest` writes."""
    service = _service(request)
    options, table = service.options(form), await _read_table(form)
    settings = {"top": form.top, "date_order": form.date_order, **options}
    call = silently(partial(tables.digest, table, settings))
    return Job(service.run_long(call, len(table.file.data), options))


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
        "neural_methods": [name for name in METHODS if METHODS[name].neural],
        "default_method": default,
        "languages": [{"code": each.code, "name": each.name} for each in languages()],
        "samples": [path.stem for path in SAMPLES.glob("*.txt")],
        "table_extensions": [suffix for suffix in FORMATS if suffix != ".txt"],
        "packed_extensions": list(PACKINGS),
        "max_request_bytes": limits.MAX_REQUEST_BYTES,
    }


def _service(request: Request) -> Service:
    return cast("Service", request.state.service)


async def _answer(
    request: Request, call: Callable[[], bytes], options: Options | None = None
) -> Response:
    service, size = _service(request), len(await request.body())
    if is_short(size, options):
        return _json(await service.run_short(call, options))
    return Job(service.run_long(silently(call), size, options))


async def _read(file: UploadFile) -> work.Upload:
    return work.Upload(await file.read(), file.filename or "the file")


async def _read_table(form: schemas.ColumnsForm) -> tables.SentTable:
    named = {
        name.removesuffix("_column"): column for name, column in form if name.endswith("_column")
    }
    columns = {role: column for role, column in named.items() if role not in form.without}
    return tables.SentTable(await _read(form.file), columns)


def _json(content: bytes) -> Response:
    return Response(content, media_type="application/json")
