from math import log

import pytest

from saaransh.terms.query import match_words
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch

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
    lake, bird = log(1 + 4 / 3), log(1 + 4 / 1)
    weak = lake / (lake + bird)
    expected = [weak, 1, (weak + 1) / 2, 0]  # the third gains from the one before it
    assert relevance(text, "What is the bird in the lakes?") == pytest.approx(expected)


def test_a_word_counts_once():
    assert relevance("Lakes feed lakes. Birds sing.", "lake lakes bird") == [1, 1]


def test_an_acronym_is_no_stop_word():
    assert relevance("Nobody knows who won. Then the WHO spoke.", "What did WHO do?") == [0, 1]


def test_other_scripts_and_digits_match():
    text = "नए Smartphones आए। साल २०२४ में बारिश हुई। बाज़ार बंद रहा।"
    assert relevance(text, "the smartphone of 2024", "hi") == [1, 1, 0]
