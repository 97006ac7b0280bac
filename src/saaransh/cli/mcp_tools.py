"""The tools of `saaransh mcp`. A reply leaves out what was not chosen, to spare the prompt."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from saaransh import api
from saaransh.errors import SaaranshError
from saaransh.options import declared
from saaransh.pipeline.passages import check_question
from saaransh.results import Summary
from saaransh.text.tokens import counter
from saaransh.version import __version__

_Words = Annotated[int | None, Field(description=declared()["words"].help)]
_Chars = Annotated[int | None, Field(description=declared()["chars"].help)]
_Tokens = Annotated[int | None, Field(description="At most N tokens of the server's tokenizer.")]
_Sentences = Annotated[int | None, Field(description=declared()["sentences"].help)]
_Lang = Annotated[str | None, Field(description=declared()["lang"].help)]


class Extract(BaseModel):
    text: str
    lang: str
    spans: list[tuple[int, int]] = Field(description="Its pieces in the input, in code points.")
    truncated: bool = Field(description="Whether a sentence was cut to fit.")
    query_matched: bool | None = Field(description="Whether it holds a real match for the query.")
    error: str | None = Field(description="Why the input could not be used.")


class Passages(BaseModel):
    passages: list[Extract]


class Keywords(BaseModel):
    keywords: list[str]


def create_server(tokenizer: str | None) -> MCPServer[Any]:
    """A call cannot name a tokenizer: that would let it open a file, or fetch one."""
    if tokenizer is not None:
        counter(tokenizer)  # an unknown one fails at the start
    server = MCPServer[Any]("saaransh", version=__version__, log_level="WARNING")
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    def length(
        words: int | None, chars: int | None, tokens: int | None, sentences: int | None
    ) -> dict[str, Any]:
        if tokens is not None and tokenizer is None:
            raise ToolError(
                "This server has no tokenizer. Give words, or start it with --tokenizer."
            )
        in_tokens = {} if tokens is None else {"tokens": tokens, "tokenizer": tokenizer}
        return {"words": words, "chars": chars, "sentences": sentences, **in_tokens}

    @tool
    def compress(
        passages: list[str],
        query: str,
        words: _Words = None,
        chars: _Chars = None,
        tokens: _Tokens = None,
        sentences: _Sentences = None,
        lang: _Lang = None,
    ) -> Passages:
        """Cut retrieved passages down to what answers a question, in English or an Indian language.

        Returns one extract for each passage, empty where it does not help. Give at most one length,
        which is for all of them together.
        """
        with _told_to_the_client():
            found = api.compress(
                passages, query, lang=lang, **length(words, chars, tokens, sentences)
            )
        return Passages(passages=list(map(_extract, found)))

    @tool
    def summarize(
        text: str,
        title: str | None = None,
        query: str | None = None,
        words: _Words = None,
        chars: _Chars = None,
        tokens: _Tokens = None,
        sentences: _Sentences = None,
        lang: _Lang = None,
    ) -> Extract:
        """Pick the key sentences of a text in English or an Indian language, word for word.

        A query steers the choice. Give at most one length.
        """
        with _told_to_the_client():
            options = length(words, chars, tokens, sentences)
            query = None if query is None else check_question(query)
            return _extract(api.summarize(text, title=title, query=query, lang=lang, **options))

    @tool
    def keywords(text: str, top: int = 10, lang: _Lang = None) -> Keywords:
        """List a text's key words and phrases, the best first."""
        with _told_to_the_client():
            return Keywords(keywords=api.keywords(text, top=top, lang=lang))

    return server


def _extract(summary: Summary) -> Extract:
    return Extract.model_validate(summary, from_attributes=True)


@contextmanager
def _told_to_the_client() -> Iterator[None]:
    """The SDK keeps the message of any other error to itself."""
    try:
        yield
    except SaaranshError as error:
        raise ToolError(str(error)) from error
