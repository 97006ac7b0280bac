"""Keeps other sites' pages from using a server through its user's browser."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers

_PORT = re.compile(r"\.?(:\d*)?$")
# No site can point these at another machine, as it can its own name.
_FIXED_NAME = re.compile(r"(.+\.)?localhost|[\d.]*|\[[\da-f:.]+\]")


def why_foreign(method: str, headers: Headers, hosts: Collection[str]) -> str | None:
    """Why a request is refused, if it is. `hosts` are the names that the server was given."""
    host = headers.get("host", "").lower()
    name = _PORT.sub("", host)
    if not (_FIXED_NAME.fullmatch(name) or name in hosts or "*" in hosts):
        return "This server does not answer to that name. If it should, start it with --allow-host."
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    if site == "same-origin":  # the browser's own word, which holds through a proxy
        return None
    if origin is None:  # a program, or a link that was followed
        is_foreign = site in ("cross-site", "same-site") and method not in ("GET", "HEAD")
    else:
        is_foreign = not _is_ours(origin.lower().partition("://")[2], host, hosts)
    return "Another site's page may not use this server." if is_foreign else None


def _is_ours(sender: str, host: str, hosts: Collection[str]) -> bool:
    """A proxy may have replaced the host. Another port of this machine is another site."""
    name = _PORT.sub("", sender)
    return sender == host or (name in hosts and not _FIXED_NAME.fullmatch(name))
