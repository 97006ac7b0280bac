"""`saaransh serve`: the web page and the HTTP API."""

from contextlib import suppress
lazy import socket
lazy from ipaddress import ip_address

import click

from saaransh.cli.flags import summary_options
from saaransh.errors import OptionError, require
lazy from saaransh.web.app import create_app, serve


@click.command("serve")
@click.option(
    "--host", metavar="H", default="127.0.0.1", help="Address to listen on (default: 127.0.0.1)."
)
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=8000,
    help="Port, or 0 for any free one (default: 8000).",
)
@click.option(
    "--allow-host",
    "names",
    metavar="NAME",
    multiple=True,
    help="A name that a proxy reaches it by, or * for any. Repeatable.",
)
@summary_options("model", "tokenizer")
def command(
    host: str, port: int, names: tuple[str, ...], model: str | None, tokenizer: str | None
) -> None:
    """Start the web page and the HTTP API.

    Only this machine can reach them, unless --host says otherwise. There is no login.

    \b
    Examples:
      saaransh serve
      saaransh serve --port 8080 --model newsroom.npz
    """
    for module in ("fastapi", "uvicorn", "python_multipart"):
        require(module, "web")
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        # On a network, it has names that we cannot know.
        is_open = not names and not ip_address(listener.getsockname()[0]).is_loopback
        app = create_app(model, tokenizer, ["*"] if is_open else [host, *names])
        shown = f"[{host}]" if ":" in host else host
        address = f"http://{shown}:{listener.getsockname()[1]}"
        click.echo(f"Saaransh is at {address} (Ctrl-C stops it)", err=True)
        serve(app, listener)


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # an unset shell variable would mean every address
        raise OptionError("--host is empty. Give an address, or leave it out.")
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise OptionError(
            f"Cannot listen on {host}, port {port}: {cause}. Give another --port or --host."
        ) from error
