import pytest

from saaransh.text.sentences import read_batch

# A greeting, and a call to the audience.
SPOKEN = {
    "bn": ("নমস্কার বন্ধুরা।", "ভিডিওটি ভালো লাগলে লাইক ও শেয়ার করুন এবং চ্যানেলটি সাবস্ক্রাইব করতে ভুলবেন না।"),
    "en": ("Hello friends, welcome back to my channel.", "Please like, share and subscribe!"),
    "gu": ("નમસ્કાર મિત્રો, આપનું સ્વાગત છે.", "અમારી ચેનલને સબસ્ક્રાઇબ કરવાનું ભૂલતા નહીં."),
    "hi": ("नमस्कार दोस्तों, स्वागत है आपका हमारे चैनल पर।", "वीडियो पसंद आए तो सब्सक्राइब कर लीजिए।"),
    "kn": ("ನಮಸ್ಕಾರ ಸ್ನೇಹಿತರೇ, ನಮ್ಮ ಚಾನೆಲ್‌ಗೆ ಸ್ವಾಗತ.", "ವಿಡಿಯೋ ಇಷ್ಟವಾದರೆ ಲೈಕ್ ಮಾಡಿ, ಶೇರ್ ಮಾಡಿ."),
    "ml": ("നമസ്കാരം കൂട്ടുകാരേ.", "ചാനൽ സബ്സ്ക്രൈബ് ചെയ്യാൻ മറക്കരുത്."),
    "mr": ("नमस्कार मित्रांनो, तुमचं स्वागत आहे.", "चॅनलला सबस्क्राईब करायला विसरू नका."),
    "ne": ("नमस्ते साथीहरू।", "हाम्रो च्यानललाई सब्सक्राइब गर्न नभुल्नुहोला।"),
    "or": ("ନମସ୍କାର ବନ୍ଧୁଗଣ।", "ଭିଡିଓଟି ଭଲ ଲାଗିଲେ ଲାଇକ ଓ ସେୟାର କରନ୍ତୁ।"),
    "pa": ("ਸਤਿ ਸ੍ਰੀ ਅਕਾਲ ਦੋਸਤੋ।", "ਚੈਨਲ ਨੂੰ ਸਬਸਕ੍ਰਾਈਬ ਕਰਨਾ ਨਾ ਭੁੱਲੋ।"),
    "ta": ("வணக்கம் நண்பர்களே.", "நம்ம சேனலை மறக்காம சப்ஸ்கிரைப் பண்ணுங்க."),
    "te": ("హాయ్ ఫ్రెండ్స్, మన ఛానల్‌కి స్వాగతం.", "వీడియో నచ్చితే లైక్ చేయండి, షేర్ చేయండి."),
    "ur": ("السلام علیکم دوستو۔", "چینل کو سبسکرائب کرنا نہ بھولیں۔"),
}


def prose(text):
    batch = read_batch([text])
    return batch.sentence_texts((~batch.sentence_debris).nonzero()[0])


def unpunctuated(text):
    return " ".join(text.translate(dict.fromkeys(map(ord, ".,!?।۔،"))).split())


@pytest.mark.parametrize("lang", SPOKEN)
def test_greetings_and_calls_are_debris(samples, lang):
    (greeting, call), text = SPOKEN[lang], samples[lang][1].strip()
    assert prose(f"{greeting} {text} {call}") == prose(text)


@pytest.mark.parametrize("lang", SPOKEN)
def test_without_end_marks_they_take_none_of_the_story(samples, lang):
    greeting, call = map(unpunctuated, SPOKEN[lang])
    story = unpunctuated(" ".join(prose(samples[lang][1])[:4]))
    kept = " ".join(prose(f"{greeting} {story} {call}"))
    assert story in kept
    assert greeting not in kept
    assert call not in kept


def test_a_long_transcript_loses_its_greeting_and_its_farewell():
    story = "किसानों को हर साल छह हजार रुपये मिलते हैं आखिरी तारीख इकतीस जनवरी है " * 12
    greeting = "नमस्कार दोस्तों स्वागत है आपका हमारे चैनल पर सब्सक्राइब कर लीजिए और बेल आइकन दबा दीजिए"
    assert " ".join(prose(f"{greeting} {story}आज के लिए इतना ही धन्यवाद")) == story.strip()


def test_a_greeting_leaves_the_rest_of_its_sentence():
    assert prose("नमस्कार दोस्तों, कल छुट्टी है।") == ["कल छुट्टी है।"]


@pytest.mark.parametrize("teaser", ["Read on to know more.", "आइए जानते हैं कि पूरा मामला क्या है।"])
def test_a_teaser_is_debris(teaser):
    assert prose(f"The dam is full. {teaser} It rained.") == ["The dam is full.", "It rained."]


@pytest.mark.parametrize(
    "sentence",
    [
        '"Hello friends, please subscribe," read the sign.',
        "She asked viewers to like and subscribe.",
        "Investors may subscribe to the issue until Friday.",
        "Read on to know why 40 villages were cleared.",
        "नमस्कार एक पुराना अभिवादन है।",
        "निवेशक इस इश्यू को शुक्रवार तक सब्सक्राइब कर सकते हैं।",
        "அவர் அனைவருக்கும் வணக்கம் தெரிவித்தார்.",
    ],
)
def test_the_same_words_in_a_story_stay(sentence):
    assert prose(sentence) == [sentence]
