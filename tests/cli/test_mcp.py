"""`saaransh mcp`, as a process of its own, with the SDK's client."""

import asyncio
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

import saaransh
from saaransh.cli.mcp_tools import create_server

TOKENIZER = str(Path(__file__).parents[1] / "stored" / "encoder" / "tokenizer.json")
PASSAGES = ["The lake is full.", "नई लाइन खुली। मेट्रो का किराया बीस रुपये है।"]


def talk(server, *calls):
    async def session():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return tools, [await client.call_tool(*call) for call in calls]

    return asyncio.run(session())


def test_the_tools_give_what_the_library_does(samples):
    text = samples["en"][1]
    arguments = ["-m", "saaransh", "mcp", "--tokenizer", TOKENIZER]
    tools, (refused, compressed, summary, keywords) = talk(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)),
        ("compress", {"passages": PASSAGES, "query": " "}),
        ("compress", {"passages": PASSAGES, "query": "metro ka kiraya", "words": 6}),
        ("summarize", {"text": text, "tokens": 150}),
        ("keywords", {"text": text, "top": 3}),
    )
    assert [tool.name for tool in tools] == ["compress", "summarize", "keywords"]
    assert not any("tokenizer" in tool.input_schema["properties"] for tool in tools)
    assert refused.is_error
    assert "The query is empty" in refused.content[0].text
    found = [(each["text"], each["spans"]) for each in compressed.structured_content["passages"]]
    assert found == [("", []), (PASSAGES[1][14:], [[14, len(PASSAGES[1])]])]
    expected = saaransh.summarize(text, tokens=150, tokenizer=TOKENIZER)
    assert summary.structured_content["text"] == expected.text
    assert keywords.structured_content == {"keywords": saaransh.keywords(text, top=3)}


def test_a_bad_call_gets_its_cause():
    calls = {
        "--tokenizer": {"text": "It rained.", "tokens": 5, "tokenizer": TOKENIZER},
        "Give only one": {"text": "It rained.", "words": 5, "chars": 5},
        "no words": {"text": ""},
    }
    _, replies = talk(create_server(None), *(("summarize", each) for each in calls.values()))
    for cause, reply in zip(calls, replies, strict=True):
        assert reply.is_error
        assert cause in reply.content[0].text


def test_an_unknown_tokenizer_stops_it_at_the_start(run):
    done = run("mcp", "--tokenizer", "gone.json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "gone.json does not exist" in done.stderr
