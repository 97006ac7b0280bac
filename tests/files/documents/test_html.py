import gzip

import pytest

from saaransh.files.documents import parse_document

pytest.importorskip("trafilatura")


def parsed(text, name):
    document = parse_document(text.encode(), name)
    return document.title, document.text.split("\n\n")


@pytest.mark.parametrize("lang", ["hi", "ta", "ur", "en"])
@pytest.mark.parametrize("heading", ["<h1>{}</h1>", ""])
def test_html_gives_the_main_text_and_title(samples, lang, heading):
    title, text = samples[lang]
    paragraphs = text.strip().split("\n\n")
    body = "".join(
        "<p>" + p.replace(" ", "\n<b>", 1).replace(" ", "</b> ", 1) + "</p>" for p in paragraphs
    )
    page = (
        f"<html><head><title>{title}</title><script>var a = 1;</script></head><body>"
        f"<nav><a href='/'>Home</a></nav><article>{heading.format(title)}{body}</article>"
        "<footer>All rights reserved.</footer></body></html>"
    )
    assert parsed(page, "a.html") == (title, paragraphs)


def test_html_headings_and_items_stand_alone(samples):
    first, second = samples["en"][1].split("\n\n")[:2]
    page = f"<article><p>{first}</p><h2>The work</h2><ul><li>Clear silt</li><li>Plant <i>new</i> trees</li><li>End by <time>May</time>.</li></ul><p>{second}</p></article>"
    assert parsed(page, "a.htm")[1] == [
        first,
        "The work",
        "Clear silt",
        "Plant new trees",
        "End by May.",
        second,
    ]


def test_a_short_html_fragment_is_read():
    page = "<h1>खबर</h1><h2>पुल</h2><p>गाँव में पुल बना।</p><p>किसान <b>खुश</b> हैं।</p>"
    assert parsed(page, "a.html") == ("खबर", ["पुल", "गाँव में पुल बना।", "किसान खुश हैं।"])


def test_html_line_breaks_are_judged_like_those_of_plain_text():
    page = "<p>The lake filled<br>again this year.<br><br>Birds came back.</p>"
    assert parsed(page, "a.html")[1] == ["The lake filled\nagain this year.", "Birds came back."]


@pytest.mark.parametrize(
    ("around", "opening", "closing"),
    [
        ("article", *['<div class="article-body">{}</div>'] * 2),
        ("article", *['<div><section class="post-content x">{}</section></div>'] * 2),
        ("main", *['<div><div><div class="article__body">{}</div></div></div>'] * 2),
        (
            "main",
            '<div class="article-body one">{}</div>',
            '<div class="article-body two">{}</div>',
        ),
        ("div", '<div id="article-body-1">{}</div>', '<div id="article-body-2">{}</div>'),
        ("article", '<div class="article-body">{}</div>', "{}"),
        ("article", "{}", '<div class="article-body">{}</div>'),
    ],
)
def test_an_article_goes_on_after_an_advertisement(around, opening, closing):
    told = [
        f"In year {n} the council cleared the silt from the lake, and more birds came to nest there."
        for n in range(14)
    ]
    first, second = (
        part.format("".join(f"<p>{p}</p>" for p in half))
        for part, half in ((opening, told[:7]), (closing, told[7:]))
    )
    page = f"<{around}><h1>Lake</h1>{first}<div class='ad'><p>Buy gold</p></div><h2>Later</h2>{second}</{around}>"
    assert [p for p in parsed(page, "a.html")[1] if p != "Later"] == told


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("It opened on <time>5 March</time> at noon.", "It opened on 5 March at noon."),
        (
            "Said <span class='author'>Rao</span> of <a class='tags' href='/'>Pune</a> today.",
            "Said Rao of Pune today.",
        ),
        ("It <span hidden>never </span>opened<i class='sr-only'> (link)</i>.", "It opened."),
        (
            "A queen.<sup><a href='#n'>1</a></sup> A flood.<sup>2, 3</sup> Then.",
            "A queen.¹ A flood.²,³ Then.",
        ),
        (
            "The 5<sup>th</sup> has 10<sup>3</sup> m<sup>2</sup> of CO<sub>2</sub>.",
            "The 5th has 10³ m² of CO2.",
        ),
    ],
)
def test_a_sentence_is_what_its_reader_sees(markup, shown, samples):
    body = "".join(f"<p>{p}</p>" for p in samples["en"][1].split("\n\n"))
    assert parsed(f"<article>{body}<p>{markup}</p></article>", "a.html")[1][-1] == shown


@pytest.mark.parametrize(
    ("declared", "saved_as", "text"),
    [
        ("windows-1256", "cp1256", "شہر کا پل کھل گیا۔".replace("ی", "ي").replace("۔", ".")),
        ("ISO-8859-2", "iso8859-2", "Zażółć gęślą jaźń dziś."),
        ("ISO-8859-2", "utf-8", "Zażółć gęślą jaźń dziś."),
        ("ISO-8859-1", "cp1252", "The café said “no” today."),
        ("no-such", "utf-8", "गाँव में पुल बना।"),
    ],
)
def test_a_declared_charset_is_used_unless_the_page_is_unicode(declared, saved_as, text):
    script = "var a = 1;" * 2000
    page = f'<html><script>{script}</script><meta charset="{declared}"><p>{text}</p></html>'.encode(
        saved_as
    )
    assert parse_document(page, "a.html").text == text
    assert parse_document(gzip.compress(page), "a.html.gz").text == text
