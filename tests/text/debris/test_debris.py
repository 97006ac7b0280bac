import pytest

from saaransh.text.sentences import read_batch

EN, EN2 = "The river rose again on Monday night.", "Boats carried the families to higher ground."
HI, HI2 = "सोमवार रात नदी का पानी फिर बढ़ गया।", "नावों से परिवारों को ऊँची जगह पहुँचाया गया।"
GU = "નોંધનીય છે કે ગયા વર્ષે પણ નદીમાં પૂર આવ્યું હતું."


def kept(text):
    batch = read_batch([text])
    return batch.sentence_texts((~batch.sentence_debris).nonzero()[0])


@pytest.mark.parametrize(
    "debris",
    [
        "/* .a-b{color: red;}*/ .c-d{display:none;} if (x == 1) { f('a. B', {y: 2}); } ",
        "var n = 0; (function ($) {$('#a').show();})(jQuery);",
        '<img src="a.png">',
        "pic.twitter.com/Ab3dE6gH9k— Flood Desk (@flood_desk) May 3, 2022",
        " A post shared by Asha (@asha.k) on Jul 2, 2017 at 7:49am PDT",
        " https://example.org/floods?id=3 ",
        "ALSO READ | Dam gates opened after heavy rain",
        "Also Read: Is the dam safe? Experts differALSO READ: Schools shut",
        " Watch: Dam gates opened after heavy rain\n",
        " (Photo: Asha Rao) ",
        "(With inputs from PTI)",
        " (AFP) ",
        " For more updates follow us on Twitter. ",
        " .ad{display:none; ",
        " (With inputs from Asha Rao) ",
        " With inputs from Asha Rao. ",
        " File photo of the river. ",
        " Additional reporting by Asha Rao. ",
        " Follow @flood_desk for more\n",
        " Follow us on Twitter. ",
        " Download our app today. ",
        " &amp;gt;&amp;gt; ",
        " FILE - In this May 4, 2019, file photo, a boat crosses the river. ",
        " FILE - A boat crosses the river at dawn. ",
        " In this Oct. 3, 2018 file photo, a boat crosses the river. ",
        " This June 2, 2017, file photo shows the dam. ",
        " In this photo released by the navy, a boat crosses the river. ",
        " End of Twitter post by @flood_desk ",
        " Skip Instagram post 2 by Flood Desk\n",
        "Image Source : APA boat on the swollen riverA boat on the swollen river",
    ],
)
def test_debris_is_split_from_the_sentences_around_it(debris):
    assert kept(EN + debris + EN2) == [EN, EN2]


@pytest.mark.parametrize(
    "debris",
    [
        "ये भी पढ़ें: बाँध के फाटक खुले\n",
        " यह भी पढ़ेंः बाँध के फाटक खुले  ",
        " (इनपुट- भाषा) ",
        " प्रतीकात्मक तस्वीर ",
        "Image Source : PTI",
        " पढ़ें- बाँध के फाटक खुले\n",
        " (ऐप के लिए यहां क्लिक करें. यह मुफ़्त है.) ",
    ],
)
def test_hindi_debris(debris):
    assert kept(HI + debris + HI2) == [HI, HI2]


def test_a_sentence_is_found_after_a_headline_with_only_a_space_between():
    headline = "આ પણ વાંચો: ભારે વરસાદ બાદ બંધના દસ દરવાજા ખોલાયા, નીચાણવાળા ગામોને ચેતવણી"
    assert kept(f"{headline} {GU}") == [GU]


def test_a_lead_in_is_found_inside_glued_words():
    assert kept(f"Floods of 2020Also ReadDam gates open\n\n{EN}") == ["Floods of 2020", EN]


@pytest.mark.parametrize(
    "prose",
    [
        "She also read the letter aloud.",
        "Read more books, the teacher told them.",
        "If x = 5 and y < 7, the set {x, y} has two members.",
        "So let x = 5; then y follows.",
        "Bring a pen and/or a pencil on 3/4/2024.",
        "AT&T; its rivals; and R&D labs agreed.",
        "The bank asked users to download the app.",
        '"Many people download our app every day," the founder said.',
        "Police released a file photo of the suspect.",
        "Getty Images sued the firm.",
        "The photo (taken in May) won a prize.",
        "It was reported by the Press Trust of India (PTI).",
        "Written by Tagore, the song became an anthem.",
        "The sign read: keep out.",
        "People who click here and there lose money.",
        "The lease keeps all rights reserved to the lessor.",
        "Last updated rules require a permit.",
        "The plan was drafted with inputs from farmers.",
        "With inputs from farmers, the plan was revised.",
        'To apply, choose the "Click here to register" tab.',
        "Her handle (@asha) has many followers.",
        "यह एक प्रतीकात्मक तस्वीर है।",
        "यह भी देखें कि दरवाज़ा बंद है।",
        "Tap &quot;Next&quot; now.",
        "She wrote, &quot;We are safe.&quot;",
        "The R&amp;D wing is dry.",
        "This content is not available in print.",
        "They came to the end of Twitter post limits.",
        "The file - a thick one - was lost.",
        "उसने ऐप डाउनलोड किया और फोटो भेजी।",
    ],
)
def test_prose_is_not_debris(prose):
    assert kept(f"{EN} {prose} {EN2}") == [EN, prose, EN2]


def test_the_samples_hold_no_debris(samples):
    assert not read_batch([text for _, text in samples.values()]).sentence_debris.any()


@pytest.mark.parametrize(
    ("sentence", "notice"),
    [
        ("नदीला पुन्हा पूर आला आहे आणि गाव रिकामे झाले.", "मजकूर उपलब्ध नाही Facebook पोस्ट समाप्त, 1"),
        (HI, "पोस्ट Twitter समाप्त, 2"),
        (GU, "આ કન્ટેન્ટ ઉપલબ્ધ નથી YouTube કન્ટેન્ટ પૂર્ણ, 1"),
        ("నదికి మళ్ళీ వరద వచ్చింది.", "పోస్ట్ of Instagram ముగిసింది, 1"),
        ("ஆற்றில் மீண்டும் வெள்ளம் வந்தது.", "Twitter பதிவின் முடிவு, 1"),
        ("دریا میں پھر سیلاب آیا ہے۔", "Twitter پوسٹ کا اختتام, 1"),
    ],
)
def test_the_notice_of_an_embedded_post_is_split_off(sentence, notice):
    assert kept(f"{notice} {sentence} {notice} {sentence}") == [sentence, sentence]


def test_a_caption_spoils_no_sentence_that_is_glued_to_it():
    assert kept(f"A file photo of the dam{EN}") == [EN]
    assert kept(f"In this May 4, 2019, file photo, a boat nears Patna{EN}") == [EN]


def test_an_entity_is_no_word():
    assert read_batch(["Tap &quot;Next&quot; &amp; wait."]).sentence_words.tolist() == [3]
