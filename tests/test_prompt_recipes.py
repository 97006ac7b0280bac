"""The recipes of docs/prompts.md, run as printed with the real libraries."""

import asyncio
import re
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "docs" / "prompts.md").read_text(encoding="utf-8")
PASSAGES = ["The lake was cleaned in May.", "The line opened today. The metro fare is ten rupees."]
QUERY, ANSWER = "What is the metro fare?", "The metro fare is ten rupees."


def recipe(name):
    blocks = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (block,) = (block for block in blocks if f"class {name}" in block)
    names = {"__name__": __name__}
    exec(block, names)
    return names[name](options={"words": 8})


def test_the_langchain_compressor():
    from langchain_core.documents import Document

    documents = [Document(t, id=str(at), metadata={"page": at}) for at, t in enumerate(PASSAGES)]
    compressor = recipe("SaaranshCompressor")
    expected = [Document(ANSWER, id="1", metadata={"page": 1, "spans": [(23, 52)]})]
    assert compressor.compress_documents(documents, QUERY) == expected
    assert asyncio.run(compressor.acompress_documents(documents, QUERY)) == expected
    assert compressor.compress_documents([], QUERY) == []
    assert [each.page_content for each in documents] == PASSAGES


def test_the_llamaindex_postprocessor():
    from llama_index.core.schema import NodeWithScore, TextNode

    nodes = [
        NodeWithScore(node=TextNode(text=text, metadata={"topic": "metro fare"}), score=0.5)
        for text in PASSAGES
    ]
    postprocessor = recipe("SaaranshPostprocessor")
    (kept,) = postprocessor.postprocess_nodes(nodes, query_str=QUERY)
    assert (kept.text, kept.score, kept.node_id) == (ANSWER, 0.5, nodes[1].node_id)
    assert kept.metadata == {"topic": "metro fare"}
    assert postprocessor.postprocess_nodes(nodes) == nodes
    assert [each.text for each in nodes] == PASSAGES
