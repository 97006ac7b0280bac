import csv
import json
import random
from pathlib import Path

import pandas as pd
import pytest

import saaransh
from saaransh.pipeline.digest import articles as checking

STORIES = [{"1", "2", "3", "4", "5", "6"}, {"7", "8", "9"}, {"10", "11"}, {"12"}, {"13"}]


@pytest.fixture
def news():
    with open(Path(__file__).parents[3] / "examples" / "news.csv", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def groups(made):
    return [set(story.ids) for story in made.stories]


def test_stories_form_within_and_across_languages(news):
    made = saaransh.digest(news)
    assert groups(made) == STORIES
    first = made.stories[0]
    assert first.languages == {"en": 3, "hi": 1, "ta": 1, "te": 1}
    assert (first.lang, first.title) == ("en", news[int(first.ids[0]) - 1]["title"])
    assert first.summary.startswith("Cyclone Mihira")
    assert "Cyclone Mihira" in first.keywords
    assert made.notes == ["1 article has no text: 13."]


def test_neither_order_nor_titles_are_needed(news):
    random.Random(0).shuffle(news)
    assert groups(saaransh.digest(news)) == STORIES
    made = saaransh.digest({row["id"]: row["text"] for row in news})
    assert groups(made) == STORIES
    assert made.stories[0].title.startswith("Cyclone Mihira")


def test_two_articles_alone_meet_only_if_they_are_one_story(news):
    story = {key: number for number, ids in enumerate(STORIES) for key in ids}
    rows = [news[at] for at in (0, 2, 3, 5, 6, 7, 9, 10, 11)]
    for at, one in enumerate(rows):
        for other in rows[:at]:
            met = len(saaransh.digest([one, other], method="lead").stories) == 1
            assert met == (story[one["id"]] == story[other["id"]]), (one["id"], other["id"])


def test_unrelated_articles_stay_apart(samples):
    texts = [text for _, text in samples.values()]
    assert len(saaransh.digest(texts).stories) == len(texts)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"words": 5},
        {"chars": 150},
        {"sentences": 1},
        {"query": "Reddy", "words": 9},
        {"method": "lexrank"},
        {"method": "paper", "scope": "corpus"},
    ],
)
def test_each_sentence_is_a_span_of_its_source(news, options):
    text = {row["id"]: row["text"] for row in news}
    for story in saaransh.digest(news[:-1], **options).stories:
        lang = {each.id: each.lang for each in story.articles}
        assert story.summary == " ".join(each.text for each in story.sentences) != ""
        assert len(story.summary.split()) <= options.get("words", 75)
        assert len(story.summary) <= options.get("chars", 1000)
        for each in story.sentences:
            assert text[each.source][each.start : each.end] == each.text
            assert lang[each.source] == story.lang


def test_the_readers_language_is_used_where_a_story_has_it(news):
    made = saaransh.digest(news, lang="Urdu")
    assert groups(made) == STORIES
    assert [story.lang for story in made.stories[:4]] == ["en", "ur", "en", "ur"]
    assert made.stories[1].title == news[8]["title"]
    assert "2 stories have no article in Urdu" in made.notes[-1]


def test_copies_are_marked_and_tell_nothing_twice(news):
    text = news[0]["text"]
    made = saaransh.digest([text, f"AMARAVATI: {text}", text.upper(), *[text] * 30], sentences=9)
    (story,) = made.stories
    assert [each.copy_of is None for each in story.articles] == [True] + [False] * 32
    assert len(story.sentences) == 4


def test_stubs_under_one_long_notice_are_no_copies(news, samples):
    stubs = [f"{lead}\n{samples['en'][1]}" for lead in ("The mayor resigned.", "Onions cost more.")]
    assert not any(each.copy_of for each in saaransh.digest(stubs).articles)


def test_top_lists_what_it_leaves_out(news):
    made = saaransh.digest(news, top=2)
    assert groups(made) == STORIES[:2]
    assert {each.id for each in made.left_out} == {"10", "11", "12", "13"}


def test_the_json_has_its_fixed_keys(news):
    stories = json.loads(json.dumps(saaransh.digest(news).to_dict()))["stories"]
    assert all(
        {"title", "ids", "summary", "keywords", "sentences"} <= set(each) for each in stories
    )
    sentence = stories[0]["sentences"][0]
    assert sentence["url"] == news[int(sentence["source"]) - 1]["url"]


def test_each_fault_gets_a_line_and_costs_no_article(news):
    news[0] |= {"date": "soon", "url": "javascript:alert(1)"}
    news[2] |= {"date": "03/04/2026", "lang": "Hinglish"}
    news[3] |= {"id": "1"}
    made = saaransh.digest([*news, {"id": "n", "text": 5}, {"id": "k", "body": "Text."}])
    assert len(made.stories[0].ids) == 6
    assert len({each.id for each in made.articles}) == 15
    for words in (
        "repeated id",
        "1 ('soon')",
        "3 ('03/04/2026')",
        "no web address",
        "Hinglish",
        "cannot be used: n, k.",
    ):
        assert sum(words in note for note in made.notes) == 1, words


def test_every_article_is_in_exactly_one_story(news):
    rng = random.Random(0)
    odd = [
        None,
        "",
        " ",
        "…",
        "the",
        "7",
        "😀",
        "a\ud800b",
        float("nan"),
        "Read more",
        "東京 は 晴れ",
    ]
    pool = [
        *odd,
        *(row["text"] for row in news),
        *({"text": t, "title": "T", "id": 1} for t in odd),
    ]
    for _ in range(40):
        given = rng.choices(pool, k=rng.randrange(1, 9))
        made = saaransh.digest(iter(given), drop=rng.choice([None, "the"]))
        ids, sizes = (
            [key for s in made.stories for key in s.ids],
            [len(s.ids) for s in made.stories],
        )
        assert len(set(ids)) == len(ids) == len(given)
        assert sizes == sorted(sizes, reverse=True)
        assert all(story.title and (story.summary or story.error) for story in made.stories)


def test_a_frames_records_and_workers_change_nothing(news):
    many = [row | {"id": f"{copy}-{row['id']}"} for copy in range(60) for row in news]
    frame = pd.DataFrame(many).assign(date=lambda rows: pd.to_datetime(rows.date)).replace("", None)
    assert saaransh.digest(frame.to_dict("records"), jobs=2) == saaransh.digest(many)


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        ([], {}, "no articles"),
        ("One text.", {}, "must be a list"),
        ({"text": "One."}, {}, "must be a list"),
        (pd.DataFrame({"text": ["One."]}), {}, "to_dict"),
        (["One."], {"top": 0}, "top must be"),
        (["One."], {"date_order": "ymd"}, "dmy or mdy"),
        (["One."], {"lang": "xx"}, "Unknown language"),
    ],
)
def test_bad_calls(given, options, words):
    with pytest.raises(saaransh.SaaranshError, match=words):
        saaransh.digest(given, **options)


@pytest.mark.parametrize("limit", ["MAX_DIGEST_ARTICLES", "MAX_DIGEST_CHARS"])
def test_reading_stops_at_a_limit(limit, monkeypatch):
    monkeypatch.setattr(checking, limit, 10)
    with pytest.raises(saaransh.TooLargeError, match="limit"):
        saaransh.digest(iter(lambda: "Endless.", None))
