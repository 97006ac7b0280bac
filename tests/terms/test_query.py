import random

import numpy as np
import pytest

from saaransh.terms.letters import all_letters, letters_of
from saaransh.terms.query import _context, match_words
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch
from saaransh.text.words.hashing import read_words

# Forms of one word are joined by spaces. Different items must not match each other.
FAMILIES = {
    "en": "farmer Farmers, rain rains rained raining, raid raids, city cities, car cars, care, plan planning plans, plane planes, new, news, child children, class classes, prince, princess, vaccine vaccines, policy policies, police",
    "hi": "किसान किसानों, लड़का लड़के लड़कों, नदी नदियाँ नदियों नदियां, योजना योजनाएँ योजनाओं, गाँव गांव गांवों, ज़िला जिले, पान, पानी, काम, कमी, दवाई दवाइयों, किस्त किस्तें",
    "mr": "शेतकरी शेतकऱ्यांना शेतकऱ्यांच्या शेतकऱ्याने, गाव गावात गावांसाठी गावातील, शाळा शाळेत शाळेच्या, पाणी पाण्याची, पान, रस्ता रस्ते रस्त्यावर, भारत भारतात, भार, पोलीस पोलिसांनी",
    "ne": "किसान किसानहरू किसानहरूलाई किसानले, गाउँ गाउँमा गाउँको, पुल पुलबाट, पानी, पान, बाटो बाटाहरू",
    "gu": "ખેડૂત ખેડૂતો ખેડૂતોને ખેડૂતોના, ગામ ગામમાં ગામમાંથી, મહિલા મહિલાઓ મહિલાઓએ, છોકરો છોકરાઓને, પાણી, પાન",
    "pa": "ਕਿਸਾਨ ਕਿਸਾਨਾਂ, ਮੁੰਡਾ ਮੁੰਡੇ ਮੁੰਡਿਆਂ, ਕੁੜੀ ਕੁੜੀਆਂ, ਪਿੰਡ ਪਿੰਡੋਂ, ਪਾਣੀ, ਪਾਠ",
    "ur": "کسان کسانوں, کتاب کتابیں کتابوں, لڑکی لڑکیاں لڑکیوں, بچہ بچے بچوں, پانی, پان, آف, آفات",
    "bn": "কৃষক কৃষকের কৃষকদের কৃষকরা কৃষকেরা, নদী নদীর নদীতে, নৌকা নৌকায় নৌকাগুলো, গ্রাম গ্রামে, বই বইয়ের, জল, জাল",
    "or": "ଚାଷୀ ଚାଷୀମାନେ ଚାଷୀଙ୍କୁ ଚାଷୀମାନଙ୍କର, ଗାଁ ଗାଁରେ, ଜିଲ୍ଲା ଜିଲ୍ଲାର, ପାଣି, ପାନ",
    "ta": "மரம் மரத்தில் மரங்கள் மரங்களை மரத்திற்கு, விவசாயி விவசாயிகள் விவசாயிகளுக்கு விவசாயியின், வீடு வீட்டில் வீடுகள், மழை மழையால், மீனவர் மீனவர்களின், மரணம், மனம், கடல் கடலில், கடன், கல் கல்லில், கலை, கடை கடைகள், கட்டிடம்",
    "te": "రైతు రైతులు రైతులకు రైతుకు, గ్రామం గ్రామంలో గ్రామాలు గ్రామాల్లో గ్రామానికి, పాఠశాల పాఠశాలలో పాఠశాలల్లో, ఇల్లు ఇంటికి, పాఠం, రైలు",
    "kn": "ರೈತ ರೈತರು ರೈತರಿಗೆ ರೈತರ, ಮರ ಮರದಲ್ಲಿ ಮರಗಳು ಮರಗಳನ್ನು, ಶಾಲೆ ಶಾಲೆಯಲ್ಲಿ ಶಾಲೆಗೆ, ಊರು ಊರಿನಲ್ಲಿ, ಮರಣ, ಮಳೆ",
    "ml": "മരം മരത്തിൽ മരങ്ങൾ മരങ്ങളുടെ, കർഷകൻ കർഷകർ കർഷകരുടെ കർഷകർക്ക്, വീട് വീട്ടിൽ വീടുകൾ, കുട്ടി കുട്ടികൾ കുട്ടിയുടെ, മരണം, മഴ മഴയിൽ",
}


def relevance(text, query, lang="en"):
    return match_words(read_batch([text], [lang]), [query]).relevance.tolist()


@pytest.mark.parametrize("lang", [each.code for each in languages() if each.script])
def test_forms_match_each_other_and_nothing_else(lang):
    families = [family.split() for family in FAMILIES[lang].split(",")]
    words = [word for family in families for word in family]
    batch = read_batch(words, [lang] * len(words))
    for family in families:
        for query in family:
            matches = zip(words, match_words(batch, [query] * len(words)).relevance, strict=True)
            assert [word for word, score in matches if score] == family, query


def test_rare_words_count_more_and_stop_words_nothing():
    text = "The lake is full. The lake has birds. A lake has silt. What is the time?"
    before, best, after, none = relevance(text, "What is the bird in the lakes?")
    assert 1 == best > after > before > none == 0


def test_a_word_counts_once():
    text = "Lakes feed lakes. Birds sing."
    assert relevance(text, "lakes lake bird") == relevance(text, "lakes bird")


def test_an_acronym_is_no_stop_word():
    assert relevance("Nobody knows who won. Then the WHO spoke.", "What did WHO do?") == [0, 1]


def test_other_scripts_and_digits_match():
    text = "नए Smartphones आए। साल २०२४ में बारिश हुई। बाज़ार 2025 में बंद रहा।"
    assert [each > 0 for each in relevance(text, "the smartphone of 2024", "hi")] == [1, 1, 0]


def test_a_question_for_a_number_prefers_one():
    text = "The bridge opened with a song. The bridge opened in 1998."
    assert np.argmax(relevance(text, "When did the bridge open?")) == 1
    assert np.argmax(relevance(text, "Did the bridge open?")) == 0


@pytest.mark.parametrize(
    ("lang", "query", "alike", "unlike"),
    [
        ("hi", "kiraya", "किराया किराये", "कार करोड़ कोरिया"),
        ("hi", "Delhi", "दिल्ली", "दाल तेल दलील"),
        ("hi", "Kohli", "कोहली", "खाली कली"),
        ("hi", "Modi", "मोदी", "मदद मत मौत"),
        ("hi", "हिन्दुस्तान", "हिंदुस्तान हिंदूस्तान", "हिंदी"),
        ("hi", "विद्यालय", "विदयालय विध्यालय", "विधायक"),
        ("ta", "Chennai", "சென்னை சென்னையில்", "சீனா சின்ன"),
        ("ta", "Stalin", "ஸ்டாலின் ஸ்டாலினுக்கு", "செல்லும்"),
        ("ta", "Gandhi", "காந்தி காந்தியின்", "கண்ட"),
        ("ta", "Modi", "மோடி மோடியை", "மாடு"),
        ("ta", "मुंबई", "மும்பை", "மாம்பழம்"),
        ("te", "Hyderabad", "హైదరాబాద్ హైదరాబాదులో", "ఆదివారం"),
        ("bn", "Kolkata", "কলকাতা কলকাতায়", "কালকে"),
        ("ml", "Kerala", "കേരളം കേരളത്തിൽ", "കരാർ"),
        ("ur", "Pakistan", "پاکستان", "پاک"),
        ("en", "मेट्रो", "metro Metros", "mother"),
        ("en", "goverment", "government", "garment"),
        ("en", "diner", "diners", "dinner"),
    ],
)
def test_spellings_and_scripts_match(lang, query, alike, unlike):
    words = f"{alike} {unlike}".split()
    is_real = match_words(read_batch(words, [lang] * len(words)), [query] * len(words)).is_real
    assert [word for word, real in zip(words, is_real, strict=True) if real] == alike.split()


def test_a_name_in_an_english_question_finds_its_tamil_sentence():
    batch = read_batch(["நேற்று மழை பெய்தது. சென்னையில் புதிய பாலம் திறக்கப்பட்டது."])
    assert match_words(batch, ["Which bridge opened in Chennai?"]).is_real.tolist() == [0, 1]


def test_letters_are_the_same_for_a_text_and_for_each_word(samples):
    words = read_words(
        [*(text for _, text in samples.values()), "ﬃx café 1,000.5 ് \ud83d a\u200db"]
    )
    spelled = [words.characters.text[a:b] for a, b in zip(words.start, words.end, strict=True)]
    assert all_letters(words).tobytes() == b" %b " % b" ".join(map(letters_of, spelled))


def test_context_fades_with_distance_and_stops_at_a_text():
    chance = random.Random(0)
    batch = read_batch(["It rained hard. " * size for size in (5, 1, 9)])
    own = np.array([[chance.choice([0, 0, 30, 100]) for _ in range(15)] for _ in range(4)])
    before, around = _context(batch, own)
    for (term, at), _ in np.ndenumerate(own):
        near = np.flatnonzero(batch.sentence_article == batch.sentence_article[at])
        assert around[term, at] == max(own[term, near] - 4 * abs(near - at))
        assert before[term, at] == max((own[term, near] - 40 * (at - near))[near <= at])
