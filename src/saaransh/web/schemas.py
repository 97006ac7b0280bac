"""The shapes of requests and replies. The options in them come from `saaransh.options`."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Required, TypedDict

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, create_model, model_validator

from saaransh.evaluation.rouge.profiles import PROFILES
from saaransh.limits import MAX_REQUEST_FIELDS, MAX_REQUEST_TEXTS
from saaransh.options import Option, declared

_RANGES: dict[type, dict[str, Any]] = {int: {"ge": 1}, float: {"gt": 0, "le": 1}}
_MANY = Field(max_length=MAX_REQUEST_TEXTS, fail_fast=True)
_Texts = Annotated[list[str], _MANY]


def _field(option: Option) -> Any:
    """Choices are listed but left to the library to check, which takes them in any case."""
    kind = _Texts | str if option.kind is list else option.kind
    listed: Any = {"enum": list(option.choices)} if option.choices else None
    checked: Any = Annotated[kind, Field(json_schema_extra=listed, **_RANGES.get(option.kind, {}))]
    return checked | None, Field(None, description=option.description)


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, body: Any) -> Any:
        # Otherwise each unknown field gets an error of its own, made on the event loop.
        if isinstance(body, dict) and len(body) > MAX_REQUEST_FIELDS:
            raise ValueError(f"The body has {len(body):,} fields. /openapi.json lists the fields.")
        return body


REQUEST_OPTIONS = {name: _field(option) for name, option in declared().items() if not option.local}
if TYPE_CHECKING:

    class WithOptions(_Body): ...

else:
    WithOptions = create_model("WithOptions", __base__=_Body, **REQUEST_OPTIONS)


class SummarizeBody(WithOptions):
    text: str
    title: str | None = None


class ManyBody(WithOptions):
    texts: Annotated[list[str | None], _MANY]
    titles: Annotated[list[str | None], _MANY] | None = None


class CompressBody(WithOptions):
    passages: Annotated[list[str | None], _MANY]
    query: str = Field(description="The question that the passages may answer.")


class Heading(TypedDict):
    start: int
    text: str
    level: Annotated[int, Field(ge=1, le=99)]


class PageStart(TypedDict):
    start: int
    page: int


class TimeStart(TypedDict):
    start: int
    time: FiniteFloat


class Document(_Body):
    """What `/api/read-file` gives. Each `start` counts code points of `text`, and they ascend."""

    text: str
    title: str | None = None
    headings: Annotated[list[Heading], _MANY] = []
    pages: Annotated[list[PageStart], _MANY] = []
    times: Annotated[list[TimeStart], _MANY] = []
    notes: _Texts = Field([], description="Which pages were read by OCR, or left out and why.")


class NamedDocument(Document):
    name: str | None = Field(None, description="Its sentences' `source` (default: 1, 2, ...).")


class DocumentsBody(WithOptions):
    documents: Annotated[list[NamedDocument], _MANY, Field(min_length=1)]
    title: str | None = None


class OutlineBody(WithOptions, NamedDocument):
    pass


class _Form(_Body):
    model_config = ConfigDict(strict=False)  # a form has only strings


class _WithProgress(_Form):
    progress: bool = Field(False, description="Reply in JSON Lines: OCR's progress comes first.")


class ReadForm(_WithProgress):
    file: UploadFile
    lang: str | None = Field(None, description="For OCR (default: found from each page).")


class DocumentForm(WithOptions, _WithProgress):
    file: list[UploadFile] = Field(min_length=1, description="Repeat it for one summary of all.")
    title: str | None = None
    outline: bool = Field(False, description="Summarize one document section by section.")


class ColumnsForm(_Form):
    file: UploadFile
    id_column: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    lang_column: str | None = None
    without: list[Literal["id", "title", "lang", "date", "url"]] = Field(
        [], description="Roles to read no column for, whatever its name."
    )


class DatedColumnsForm(ColumnsForm):
    date_column: str | None = None
    url_column: str | None = None


class WithDigestOptions(WithOptions):
    top: int | None = Field(None, ge=1, description="Only this many of the largest stories.")
    date_order: Literal["dmy", "mdy"] | None = Field(None, description="How to read 03/04/2026.")


class DigestForm(WithDigestOptions, DatedColumnsForm):
    pass


class NewsArticle(TypedDict, total=False):
    text: Required[str | None]
    id: str | int | None
    title: str | None
    date: str | None
    url: str | None
    lang: str | None


class DigestBody(WithDigestOptions):
    articles: Annotated[list[NewsArticle | str | None], _MANY]


class TableForm(WithOptions, ColumnsForm):
    keep_columns: bool = Field(False, description="Keep the input's other columns.")
    details: bool = Field(False, description="Add the columns lang, offsets, truncated and error.")
    format: Literal["csv", "tsv", "json", "jsonl", "xlsx", "parquet"] | None = Field(
        None, description="Of the result (default: the input's)."
    )


class SplitBody(_Body):
    text: str
    lang: str | None = None


class KeywordsBody(SplitBody):
    top: int = Field(10, ge=1)


class RougeBody(_Body):
    candidates: _Texts
    references: Annotated[list[str | _Texts], _MANY]
    profile: str = Field("default", json_schema_extra={"enum": list(PROFILES)})


class PairBody(_Body):
    candidate: str
    reference: str


# The workers write replies themselves. These describe them, and tests hold the two together.


class Problem(BaseModel):
    detail: str


class Sentence(BaseModel):
    """`start` and `end` count code points of the text as it was sent."""

    index: int
    start: int
    end: int
    text: str
    score: float
    selected: bool
    source: str | None = None
    page: int | None = None
    section: str | None = None
    time: float | None = None


class Sentences(BaseModel):
    lang: str
    sentences: list[Sentence]


class Summary(Sentences):
    text: str
    method: str
    truncated: bool
    query_matched: bool | None = None
    error: str | None = None


class Summaries(BaseModel):
    summaries: list[Summary]


class Section(BaseModel):
    heading: str | None
    level: int
    summary: str
    truncated: bool
    sentences: list[Sentence]
    keywords: list[str]


class Outline(BaseModel):
    title: str | None = None
    lang: str
    method: str
    query_matched: bool | None = None
    left_out: int
    text: str
    sections: list[Section]


class Noted(BaseModel):
    notes: list[str] = Field([], description="Which pages were read by OCR, or left out and why.")


class FileSummary(Summary, Noted):
    pass


class FileOutline(Outline, Noted):
    pass


class Preview(BaseModel):
    names: list[str]
    rows: list[list[str]] = Field(description="The first few, with long cells cut.")
    columns: dict[str, str] = Field(description="The column of each role that has one.")
    problem: str | None = Field(None, description="Why a column must first be chosen.")


class Story(BaseModel):
    model_config = ConfigDict(extra="allow")
    title: str
    ids: list[str]
    summary: str
    keywords: list[str]
    sentences: list[Sentence]


class Digest(BaseModel):
    stories: list[Story]
    left_out: list[dict[str, str]] = Field(description="The articles of the stories past `top`.")
    notes: list[str]


class DigestFiles(BaseModel):
    digest: Digest
    overview: str
    name: str = Field(description="For its files, without an extension.")
    html: str
    markdown: str


class Keywords(BaseModel):
    keywords: list[str]


class Score(BaseModel):
    precision: float
    recall: float
    f1: float


class Scores(BaseModel):
    rouge1: Score
    rouge2: Score
    rouge4: Score
    rougeL: Score
    rougeLsum: Score
    signature: str


class SharedWords(BaseModel):
    """The start and end of each word that the other text has too."""

    candidate: list[list[int]]
    reference: list[list[int]]
