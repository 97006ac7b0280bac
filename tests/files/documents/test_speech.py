"""Subtitles and chats give their words only."""

import json

import pytest

from saaransh import InputError
from saaransh.files.documents import parse_document
from saaransh.files.documents.summaries import split_document

SRT = """1
00:00:01,500 --> 00:00:03,000
{\\an8}<i>The lake is</i>

2
00:00:03,000 --> 00:00:05,000
full again. [Music]

3
01:02:05,250 --> 01:02:07,000
- Birds are back.
- No!

4
01:02:07,000 --> 01:02:08,000
♪ ♪

5
01:02:08,000 --> 01:02:09,000
-5 degrees, at 10:30.
"""
ROLLING = """WEBVTT
Kind: captions
Language: hi

NOTE made by a machine

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
झील<00:00:00.500><c> फिर</c><00:00:01.000><c> भर</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
झील फिर भर
\x20

cue-three
00:00:02.010 --> 00:00:04.000
झील फिर भर
गई<00:00:02.500><c> है</c>

00:00:04.000 --> 00:00:04.010
गई है
[संगीत]

00:00:09.000 --> 00:00:10.000
गई है
पक्षी &amp; मछलियाँ

00:00:10.000 --> 00:00:11.000
पक्षी &amp; मछलियाँ लौटीं
"""


def read(text, name):
    return parse_document(text.encode(), name)


@pytest.mark.parametrize("name", ["a.srt", "A.SRT", "a.txt", "standard input"])
@pytest.mark.parametrize("saved", [SRT, "\ufeff" + SRT.replace("\n", "\r\n")])
def test_a_sentence_runs_over_cues_and_knows_its_time(name, saved):
    _, sentences = split_document(read(saved, name))
    assert [(each.text, each.time) for each in sentences] == [
        ("The lake is full again.", 1.5),
        ("Birds are back.", 3725.25),
        ("No!", 3725.25),
        ("-5 degrees, at 10:30.", 3728),
    ]


def test_rolling_cues_are_read_once():
    assert read(ROLLING, "a.vtt").text == "झील फिर भर गई है पक्षी & मछलियाँ लौटीं"


def test_what_is_said_twice_stays():
    said = ["Come in.", "Sit down.", "No.", "No.", "Why not?", "I am late."]
    cues = (f"00:0{at}.000 --> 00:0{at + 1}.000\n{line}" for at, line in enumerate(said))
    assert read("\n\n".join(["WEBVTT", *cues]), "a.vtt").text == " ".join(said)


def test_cues_with_no_marks_end_where_their_sentences_do(samples):
    said = [each.strip().replace(",", "") for each in samples["hi"][1].split("।")[:8]]
    cues = (f"00:0{at}.000 --> 00:0{at + 1}.000\n{line}" for at, line in enumerate(said))
    document = read("\n\n".join(["WEBVTT", *cues]), "a.vtt")
    assert len({each.time for each in split_document(document)[1]}) >= 7


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Not subtitles.", "Cannot read the subtitles"),
        ("1\n00:00:01,000 --> 00:00:02,000\nOne.\n\n2\n00:00:02,0", "cut off, at 00:00:02,0"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nOne.\n\n00:03 -> 00:04\nTwo.", "line 6"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\n[Music]", "no words"),
    ],
)
def test_bad_subtitles_are_told_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "a.vtt")


def test_the_commands_give_times(run, tmp_path):
    (tmp_path / "a.srt").write_text(SRT, "utf-8")
    (tmp_path / "b.md").write_text("Intro.\n\n## Rain\n\nIt rained all day.", "utf-8")
    for command in ("split", "summarize"):
        first = json.loads(run(command, "a.srt", "--format", "json").stdout)["sentences"][0]
        assert (first["time"], "page" in first) == (1.5, False)
    lines = run("summarize", "a.srt", "b.md", "--ratio", 1).stdout.splitlines()
    assert {"Birds are back. [a.srt, 1:02:05]", "It rained all day. [b.md, Rain]"} <= set(lines)


@pytest.mark.parametrize(
    "stamp",
    [
        "12/03/2026, 21:15 - ",
        "3/12/26, 9:15\u202fPM - ",
        "12.03.26, 9:15 p.m. - ",
        "१२/३/२६, ९:१५ अपराह्न - ",
        "12/03/26, रात 9:15 - ",
        "[12/03/26, 9:15:02 PM] ",
        "\u200e[2026-03-12, 21:15:02] ",
        "[9:15 pm, 12/3/2026] ",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_chat_gives_what_was_typed(stamp, end):
    messages = [
        "Messages and calls are end-to-end encrypted.",
        "Asha added Ravi",
        f"Asha: बैठक कल 10:30 बजे है{end}Bring: the bills",
        "+91 90000 00000: <Media omitted>",
        "Ravi: \u200eimage omitted",
        "Ravi: plan.pdf • \u200e3 pages \u200edocument omitted",
        "Ravi: This message was deleted",
        f"Ravi: IMG-20260312-WA0001.jpg (file attached){end}The new pump",
        "Asha: 5 < 6 <This message was edited>",
    ]
    text = read("".join(stamp + each + end for each in messages), "chat.txt").text
    assert text == "बैठक कल 10:30 बजे है\nBring: the bills\n\nThe new pump\n\n5 < 6"


def test_messages_copied_from_telegram():
    text = (
        "Asha, [12.03.2026 21:15]\nThe pump is here\n\nRavi K, [12.03.2026 21:16]\n[ Photo ]\nGood"
    )
    assert read(text, "chat.txt").text == "The pump is here\n\nGood"


def test_a_log_is_no_chat():
    text = "12/03/2026, 09:15 - The river rose.\n12/03/2026, 10:15 - The bridge was shut.\n"
    assert read(text, "log.txt").text == text


def test_a_chat_may_have_a_line_above_it():
    text = "Ward 5\n\n12/03/2026, 09:15 - Asha: Come.\n12/03/2026, 10:15 - Ravi: At five.\n"
    assert read(text, "chat.txt")[:2] == ("Come.\n\nAt five.", "Ward 5")


@pytest.mark.parametrize(
    "text",
    ["1\n00:00:01,000 --> 00:00:02,000\nAsha &amp; R&D.", "0:00:01.000,0:00:02.000\nAsha & R&D."],
    ids=["srt", "sbv"],
)
def test_ampersands_in_subtitles(text):
    assert read(text, "captions").text == "Asha & R&D."
