import random
import unicodedata

import numpy as np
import pytest

from saaransh.terms.sounds import distinct_sounds, romanized, sound_forms, sound_key, sound_keys
from saaransh.text.sentences import read_batch

# Model-written spellings.
SAME = [
    "metro मेट्रो মেট্রো ਮੈਟਰੋ મેટ્રો ମେଟ୍ରୋ மெட்ரோ మెట్రో ಮೆಟ್ರೋ മെട്രോ میٹرو",
    "kiraya kiraaya किराया کرایہ",
    "Chennai चेन्नई চেন্নাই சென்னை చెన్నై ಚೆನ್ನೈ ചെന്നൈ چنئی",
    "Mumbai मुंबई मुम्बई মুম্বাই ਮੁੰਬਈ மும்பை ముంబై മുംബൈ ممبئی",
    "Gandhi गाँधी गांधी গান্ধী ਗਾਂਧੀ காந்தி గాంధీ ഗാന്ധി گاندھی",
    "America अमेरिका আমেরিকা அமெரிக்கா అమెరికా അമേരിക്ക امریکہ",
    "Washington वॉशिंगटन ওয়াশিংটন வாஷிங்டன் వాషింగ్టన్ واشنگٹن",
    "Virat विराट বিরাট ବିରାଟ விராட் وراٹ",
    "Singh सिंह সিং ਸਿੰਘ சிங் సింగ్ سنگھ",
    "Peter पीटर பீட்டர் പീറ്റർ പീറ്റര്\u200d پیٹر",
    "station स्टेशन স্টেশন ஸ்டேஷன் സ്റ്റേഷൻ سٹیشن",
    "George जॉर्ज ஜார்ஜ் جارج",
    "Mexico मेक्सिको மெக்சிகோ میکسیکو",
    "Kozhikode കോഴിക്കോട് கோழிக்கோடு",
    "Thiruvananthapuram तिरुवनंतपुरम തിരുവനന്തപുരം திருவனந்தபுரம்",
    "Mamata ममता মমতা ممتا",
    "Chandigarh चंडीगढ़ ਚੰਡੀਗੜ੍ਹ چنڈیگڑھ",
    "Lakshmi Laxmi लक्ष्मी லக்ஷ்மி",
    "José JOSE",
    "2026 २०२६ ২০২৬ ௨௦௨௬ ۲۰۲۶ 2,026",
]


@pytest.mark.parametrize("spellings", SAME)
def test_one_name_has_one_key_in_every_script(spellings):
    keys = dict(zip(spellings.split(), sound_keys(spellings.split()), strict=True))
    assert len(set(keys.values())) == 1, keys


def test_different_names_have_different_keys():
    assert len({sound_key(each.split()[0]) for each in SAME}) >= len(SAME) - 1


def test_a_romanized_phrase_meets_its_own_script():
    assert sound_keys(["metro", "ka", "kiraya"]) == ["mtr", "k", "kr"]
    assert sound_keys(["मेट्रो", "का", "किराया"]) == ["mtr", "k", "kr"]
    assert romanized(["किराया", "kiraaya", "कार"]) == ["kiraya", "kiraya", "kara"]


def test_an_inflected_key_starts_with_its_stem():
    assert sound_key("சென்னையில்").startswith(sound_key("Chennai"))
    assert sound_key("മുംബൈയിലെ").startswith(sound_key("Mumbai"))


def test_numbers_keep_every_digit():
    assert sound_keys(["1100", "110", "1.5", "15"]) == ["1100", "110", "1.5", "15"]


def test_finer_forms_part_words_that_share_a_key():
    forms = sound_forms(["metro", "मेट्रो", "madar", "२,०२६वें"])
    assert forms.key == ["mtr", "mtr", "mtr", ""]
    assert forms.voiced == ["mtr", "mtr", "mdr", ""]
    assert forms.vowelled == ["mitru", "mitru", "mtr", ""]
    assert forms.number == ["", "", "", "2026"]


def test_other_scripts_are_kept():
    assert sound_keys(["Москва", "東京"]) == ["москва", "東京"]


def test_a_key_depends_on_neither_neighbours_nor_normal_form():
    rng = random.Random(0)
    points = [*range(0x20, 0x17F), *range(0x600, 0x700), *range(0x900, 0xD80), 10, 0x200D, 0xD800]
    words = ["".join(map(chr, rng.choices(points, k=rng.randrange(7)))) for _ in range(2000)]
    keys = sound_keys(words)
    assert keys == [sound_key(word) for word in words]
    assert keys == sound_keys([unicodedata.normalize("NFC", word) for word in words])
    assert sound_keys([]) == romanized([]) == []


def test_a_batch_is_keyed_once_for_each_distinct_word():
    batch = read_batch(["Metro fare, metro.", "मेट्रो"])
    keys, place = distinct_sounds(batch, np.arange(4))
    assert len(keys) == 3
    assert [keys[at] for at in place] == ["mtr", "pr", "mtr", "mtr"]
