import pytest

from saaransh.text.languages import language_number, languages, spell_out
from saaransh.text.sentences import read_batch

LANGS = [language.code for language in languages() if language.script]


def prose(text):
    batch = read_batch([text])
    return batch.sentence_texts((~batch.sentence_debris).nonzero()[0])


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize(
    "preface",
    [
        "Telangana Latest News: ",
        "Updated: Jun 25, 2024 10:30 AM IST\n",
        "Published on 25/06/2024 | 10:30\n\n",
        "June 25, 2024\n\n",
        "By Asha Rao\nJune 25, 2024\n",
        "Pune, Jul 4 (PTI) ",
        "{byline}: ",
        "{byline}, {place}\n",
        "{place}, 14 {month}: ",
    ],
)
def test_what_stands_before_a_story_is_debris(samples, lang, preface):
    language, text = languages()[language_number(lang)], samples[lang][1]
    preface = preface.format(
        byline=spell_out(language.bylines)[0],
        place=language.datelines.split()[0],
        month=language.date_words.split()[0],
    )
    assert prose(preface + text) == prose(text)


@pytest.mark.parametrize(
    ("lang", "preface"),
    [
        ("hi", "पटना। Nitish Kumar News "),
        ("hi", "नई दिल्ली। (Water Crisis Hindi) "),
        ("hi", "Water Crisis Update: (रमा सिंह, भोपाल) "),
        ("hi", "रमा सिंह, लखनऊ। "),
        ("hi", "संवाद सहयोगी, बेलसर (वैशाली)। "),
        ("hi", "भोपाल, 9 मई (हि.स.)। "),
        ("hi", "सौर पंप: "),
        ("hi", "रिपोर्ट: रमा सिंह\n"),
        ("hi", "Water Mission 2026\n"),
        ("gu", "ઝી બ્યૂરો, અમદાવાદઃ "),
        ("gu", "Kutch News: મનોજ શાહ/ભુજ : "),
        ("gu", "સુરત,તા.12 "),
        ("or", "କଟକ,୧୨।୩(ରମା ଦାସ): "),
        ("or", "ପୁରୀ ୧୨/୦୩: "),
        ("te", "Library Day | "),
        ("ur", "لاہور (علی رضا) "),
        ("en", "LONDON (AP) — "),
    ],
)
def test_bylines_as_each_press_writes_them(samples, lang, preface):
    assert prose(preface + samples[lang][1]) == prose(samples[lang][1])


@pytest.mark.parametrize(
    "text",
    [
        "नई दिल्ली: सरकार ने नई योजना शुरू की है।",
        "Shoaib Akhtar बहुत खुश हैं और घर लौट आए हैं।",
        "नई दिल्ली। Tata Motors जल्द नई कार बाज़ार में लाएगी।",
        "ABP News ने नया सर्वेक्षण जारी किया है।",
        "बिहार (Bihar) की सरकार ने नई योजना शुरू की।",
        "दिल्ली, 24 जून को पूरी तरह बंद रहेगी।",
        "सावधानी हटी, दुर्घटना घटी। यह बात सब लोग जानते हैं।",
        "दिनांक: 14 दिसंबर, 2026\n\nकार्यालय सोमवार को बंद रहेगा।",
        "14 दिसंबर, 2026: कार्यालय पूरे दिन बंद रहेगा।",
        "भारतीय मानक ब्यूरो\n\nनए मानक कल से लागू होंगे।",
        "Fee: 500 रुपये प्रति माह जमा करना होगा।",
        "Ravi: कल सुबह स्टेशन पर मिलना।\nAsha: ठीक है, मैं आ जाऊँगी।\nRavi: देर मत करना।",
        "NOTICE\nAnnual day\n14 December 2026, 10 am\n\nAll parents are invited.",
        "Dated: 12 March 1998\n\nThe appeal is dismissed with costs of Rs. 500.",
        "Published on 5 May 2020, the report blamed the dam.",
        "By Friday the river had fallen again.",
        "विमान दुर्घटना: एक यात्री अब भी लापता है। विमान की दुर्घटना रात में हुई।",
        "भारत सरकार\nनॉर्थ ब्लॉक, नई दिल्ली\n\nकार्यालय सोमवार को बंद रहेगा।",
        "Clause 4.2: The tenant shall pay the rent.",
        "June 25, 2024",
        "संख्या 12/4/2026-स्था.(वेतन) का पालन सब करें।",
        "धारा 12/4: सब लोग समय पर कर देंगे।",
    ],
)
def test_the_story_keeps_its_own_opening(text):
    assert not read_batch([text]).sentence_debris.any()
