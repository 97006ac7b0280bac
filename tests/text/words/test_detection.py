import pytest

from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch


def language_of(text):
    return languages()[read_batch([text]).article_language[0]].code


def test_each_sample_and_its_opening_are_named(samples):
    for lang, (_, text) in samples.items():
        assert language_of(text) == language_of(text[:150]) == lang


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("hi", "बच्चे घर में हैं।"),
        ("mr", "मुले घरी आहेत."),
        ("ne", "केटाकेटी घरमा छन्।"),
        ("hi", "Aaj bahut baarish hui aur school band rahe."),
        ("hi", "Apple ने नया iPhone Pro Max launch किया है।"),
        ("ta", "Chennai Super Kings அணி வென்றது."),
        ("en", "The word नमस्ते is a greeting, and so is வணக்கம்."),
        ("en", "India beat Australia"),
        ("und", "Le pont est fermé pour les voitures."),
        ("und", "Die Brücke ist seit Montag nicht mehr offen."),
        ("und", "Bron är stängd och det går inte att köra."),
        ("und", "Мост закрыт с понедельника."),
        ("und", "این پل از دوشنبه بسته شده است."),
        ("und", "আজি বৰষুণ হৈছে আৰু তেওঁ ঘৰত আছিল।"),
        ("und", "12 34"),
    ],
)
def test_short_and_mixed_texts(lang, text):
    assert language_of(text) == lang


def test_a_given_language_wins():
    batch = read_batch(["बच्चे घर में हैं।"] * 2, ["mr", None])
    assert [languages()[number].code for number in batch.article_language] == ["mr", "hi"]
