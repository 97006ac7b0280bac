"""`saaransh mcp`: tools for a language model, over standard input and output."""

import click

from saaransh.cli.flags import summary_options
from saaransh.errors import require
lazy from saaransh.cli.mcp_tools import create_server


@click.command("mcp")
@summary_options("tokenizer")
def command(tokenizer: str | None) -> None:
    """Serve compress, summarize and keywords to an MCP client.

    The client starts this command, and talks to it on standard input and output. The tools take
    text, and open no file or address. With --tokenizer, they also take a length in tokens.

    \b
    Examples:
      saaransh mcp
      saaransh mcp --tokenizer tokenizer.json
    """
    require("mcp.server.mcpserver", "mcp")
    create_server(tokenizer).run("stdio")
