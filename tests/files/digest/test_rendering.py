import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import saaransh
from saaransh.files.digest import render

MARKUP = '<b onclick="x">B</b> ![i](https://a.example/i) *e* `c` &amp; </style></title>'
OURS = "html meta title style header h1 p bdi main article h2 ul li cite a div span footer section"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.links, self.text = set(), set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}
        self.links |= {value for name, value in attrs if name == "href"}

    def handle_data(self, data):
        self.text += data


def shown(made, form, **settings):
    text = render(made, form, **settings)
    return Page(text if form == "html" else MarkdownIt().render(text))


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_text_from_the_input_stays_text(form):
    row = {
        "id": MARKUP,
        "title": MARKUP,
        "date": MARKUP,
        "text": f"The council said {MARKUP} today.",
    }
    made = saaransh.digest([row, row, row | {"text": ""}], keep_debris=True, ratio=1.0)
    page = shown(made, form, title=MARKUP)
    assert page.tags <= set(OURS.split())
    assert not page.links and not page.attributes & {"onclick", "src"}
    assert page.text.count(MARKUP) >= 8


@pytest.mark.parametrize("form", ["html", "markdown"])
@pytest.mark.parametrize(
    ("url", "link"),
    [
        ("https://a.example/x?a=1&copy=2", "https://a.example/x?a=1&copy=2"),
        ('https://a.example/") <b> x', "https://a.example/%22)%20%3Cb%3E%20x"),
        (" www.a.example/x ", "https://www.a.example/x"),
        *((url, None) for url in ("javascript:alert(1)", " JaVa\tScript://a.example/%0aalert(1)")),
        *(
            (url, None)
            for url in ("data:text/html,x", "file:///x", "//a.example", "http://[", "http://")
        ),
        ("https://good.example@other.example/", None),
    ],
)
def test_only_web_addresses_are_linked(form, url, link):
    made = saaransh.digest([{"text": "The bridge opened on Monday.", "url": url}])
    assert shown(made, form).links == ({link} if link else set())
    assert bool(made.notes) == (link is None)


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_every_article_is_accounted_for(form, samples):
    texts = {
        "first": samples["hi"][1],
        "again": samples["hi"][1],
        "other": samples["ta"][1],
        "blank": "",
    }
    text = shown(saaransh.digest(texts, top=1), form).text
    for words in (
        "1 story from 2 articles",
        "1 more article",
        "copy of first",
        "blank · It has no text.",
    ):
        assert words in text


def test_half_a_surrogate_pair_can_be_written():
    made = saaransh.digest([{"title": "A\ud800", "text": "It rained."}])
    assert json.loads(render(made, "json").encode())["stories"][0]["title"] == "A?"
