"""Fetches a URL. Nothing else in the plain install touches the network."""

import http.client
import time
import zlib
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

from saaransh.errors import InputError
from saaransh.limits import MAX_DOCUMENT_BYTES, MAX_DOWNLOAD_SECONDS

_SILENCE_SECONDS = 30
_WAY_OUT = "Check the address, or save the page from a browser and give that file."


class Download(NamedTuple):
    data: bytes  # stops just past MAX_DOCUMENT_BYTES
    media_type: str
    charset: str | None


def fetch(url: str) -> Download:
    try:
        request = Request(_in_ascii(url), headers={"User-Agent": "saaransh"})
        with urlopen(request, timeout=_SILENCE_SECONDS) as response:
            headers = response.headers
            media_type = headers.get_content_type() if "Content-Type" in headers else ""
            return Download(_unpacked(response), media_type, headers.get_content_charset())
    except HTTPError as error:
        error.close()
        raise InputError(f"{url} answered {error.code} {error.reason}. {_WAY_OUT}") from error
    except (OSError, ValueError, zlib.error, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise InputError(f"Cannot fetch {url} ({reason}). {_WAY_OUT}") from error


def _in_ascii(url: str) -> str:
    """Addresses of Indian-language pages are pasted with their letters unescaped."""
    parts = urlsplit(url)
    host = parts.netloc.encode("idna").decode()
    return quote(parts._replace(netloc=host).geturl(), safe="%/:?#[]@!$&'()*+,;=")


def _unpacked(response: http.client.HTTPResponse) -> bytes:
    """gzip is left to the reader of any document, which knows it by its first bytes."""
    coding = response.headers.get("Content-Encoding", "").lower()
    if coding in ("br", "zstd"):
        raise ValueError(f"it came packed as {coding}, which was not asked for")
    if coding == "deflate":
        return zlib.decompressobj().decompress(_body(response), MAX_DOCUMENT_BYTES + 1)
    return _body(response)


def _body(response: http.client.HTTPResponse) -> bytes:
    body, deadline = bytearray(), time.monotonic() + MAX_DOWNLOAD_SECONDS
    while len(body) <= MAX_DOCUMENT_BYTES and (chunk := response.read1(1 << 20)):
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError(f"not finished after {MAX_DOWNLOAD_SECONDS} seconds")
    if response.length and len(body) <= MAX_DOCUMENT_BYTES:
        raise ConnectionError("the connection closed before the end")
    return bytes(body)
