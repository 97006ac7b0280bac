import pytest

from saaransh import keywords
from saaransh.text.languages import language_number, languages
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
        ("und", "গাঁৱৰ নতুন দলংখন সোমবাৰে মুকলি কৰা হয়।"),
        ("und", "ڳوٺ جي نئين پل سومر ڏينهن کولي وئي."),
        ("und", "د کلي نوی پل د دوشنبې په ورځ پرانیستل شو."),
        ("und", "गांवांत नवो पूल आसा, ताका लागून हांव खोशी जालें."),
        ("und", "गाँव में एगो नया पुल बनल बा।"),
        ("und", "गामक नव पुल सोम दिन खुजल अछि।"),
        ("bn", "গ্রামের নতুন সেতু সোমবার খুলে দেওয়া হয়।"),
        ("und", "12 34"),
    ],
)
def test_short_and_mixed_texts(lang, text):
    assert language_of(text) == lang


def test_the_function_words_of_other_languages_are_no_keywords():
    text = "এই দলংখন গাঁৱৰ বাবে হয়। এই দলংখন তেওঁলোকে কৰা নাই। কিন্তু এই দলংখন এতিয়া আছে আৰু থাকিব।"
    found = " ".join(keywords(text)).split()
    assert "দলংখন" in found
    assert not {"এই", "বাবে", "হয়", "তেওঁলোকে", "কৰা", "নাই", "কিন্তু", "এতিয়া", "আৰু"} & set(found)


@pytest.mark.parametrize(
    "names",
    [
        "bn ben ben_Beng বাংলা Bangla",
        "en eng eng_Latn अंग्रेजी",
        "gu guj guj_Gujr ગુજરાતી",
        "hi hin hin_Deva हिंदी हिन्दी HIN",
        "kn kan kan_Knda ಕನ್ನಡ",
        "ml mal mal_Mlym മലയാളം",
        "mr mar mar_Deva मराठी",
        "ne nep npi_Deva नेपाली",
        "or ori ory_Orya ଓଡ଼ିଆ ଓଡିଆ Oriya",
        "pa pan pan_Guru ਪੰਜਾਬੀ",
        "ta tam tam_Taml தமிழ்",
        "te tel tel_Telu తెలుగు",
        "ur urd urd_Arab اردو",
    ],
)
def test_a_language_is_known_by_all_its_names(names):
    assert {languages()[language_number(name)].code for name in names.split()} == {names[:2]}


def test_a_given_language_wins():
    batch = read_batch(["बच्चे घर में हैं।"] * 2, ["mr", None])
    assert [languages()[number].code for number in batch.article_language] == ["mr", "hi"]
