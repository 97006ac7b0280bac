"""Every failure is answered with a status and `{"detail": "one line"}`."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from saaransh.errors import ModelError, SaaranshError, TooLargeError, WorkerError
from saaransh.options import declared
from saaransh.web.lanes import BusyError, InternalError
from saaransh.web.work import to_json

STOPPED = "The server was stopped. Start it, and try again."
_NO_DOWNLOADS = "The server downloads nothing: run this method once with the saaransh command."
_STATUS = {TooLargeError: 413, BusyError: 503, WorkerError: 503, InternalError: 500}
_MOST_CAUSES = 3
_NOT_JSON = "The body must be a JSON object in UTF-8, sent with Content-Type: application/json."


async def explain(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, dict(error.headers or {})
        if isinstance(error.__cause__, UnicodeError | RecursionError):
            detail = _NOT_JSON
    elif isinstance(error, RequestValidationError):
        status, detail = 422, " ".join(dict.fromkeys(map(_cause, error.errors()[:_MOST_CAUSES])))
    else:
        status, detail = _STATUS.get(type(error), 422), cause_of(error, request.app)
    if status == 503:
        headers["retry-after"] = "1"
    return Response(to_json({"detail": detail}), status, headers, "application/json")


def cause_of(error: Exception, app: FastAPI) -> str:
    if isinstance(error, WorkerError) and app.state.is_stopping():
        return STOPPED  # a service manager signals the workers too
    if isinstance(error, ModelError):
        return f"{error} {_NO_DOWNLOADS}"
    return str(error)


HANDLERS: dict[Any, Any] = dict.fromkeys(
    (HTTPException, RequestValidationError, SaaranshError), explain
)


def _cause(error: dict[str, Any]) -> str:
    name = str(error["loc"][1]) if error["loc"][1:] else ""
    if error["type"] == "json_invalid":
        return f"The body is not valid JSON: {error['ctx']['error']}, at character {name}."
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if not name:
        return _NOT_JSON
    if name in ("documents", "articles"):  # lists of objects: say which, and which of its fields
        name = ".".join(str(step) for step in error["loc"][1:] if step != "NewsArticle")
    if error["type"] == "missing":
        return f"{name} is missing."
    if error["type"] != "extra_forbidden":
        return f"{name}: {error['msg']}."
    if name in declared() and declared()[name].local:
        return f"A request may not name a {name}. That is chosen when the server is started."
    return f"Unknown field {name!r}. /openapi.json lists the fields."
