import textwrap

import pytest

from saaransh import split_sentences


def split(text):
    return [" ".join(sentence.text.split()) for sentence in split_sentences(text)]


# "¦" marks each boundary.
CASES = [
    "ଆଜି ବର୍ଷା ହେଉଛି। ¦ପିଲାମାନେ ଘରେ ଅଛନ୍ତି। ¦ତୁମେ କେବେ ଆସିବ?",
    "ਅੱਜ ਮੀਂਹ ਪਿਆ | ¦ਬੱਚੇ ਘਰ ਰਹੇ| ¦ਕੱਲ੍ਹ ਸਕੂਲ ਖੁੱਲ੍ਹੇਗਾ |",
    '"जल्दी चलो!" रमा ने कहा। ¦मोहन बोला, "मैं तैयार हूँ।" ¦फिर दोनों निकल पड़े।',
    "ஆர். கே. மணிவண்ணன் புதிய நூலகத்தைத் திறந்து வைத்தார். ¦மாணவர்கள் மகிழ்ந்தனர்.",
    "یہ وہ باغ ہے جو نانا نے لگایا تھا۔ ¦کیا آم پک گئے ہیں؟ ¦ہم کل وہاں جائیں گے۔",
    "গ্রামের মানুষ মিলে নদীর উপর\nএকটি সেতু তৈরি করেছেন। ¦এখন শিশুরা\nসহজে স্কুলে যেতে পারে।",
    "গাড়ি এল। ¦গাড়ি থামল।",
    # End marks
    "बारिश हुई।¦खेत भर गए.¦किसान खुश हैं|¦मेला लगेगा॥",
    "ਮੀਂਹ ਪਿਆ ਹੈ।. ¦ਬੱਚੇ ਘਰ ਰਹੇ।",
    "அவர் நேற்று வந்தார்.. ¦இன்று சென்றார்.",
    "वह आया... फिर चला गया। ¦सब चुप रहे। ।",
    "Home | News is a menu. ¦Is it?! ¦Yes.",
    "it rained all day. ¦we stayed in. ¦nobody called.",
    "दुकान खुल गई है. ¦online बिक्री भी होगी.",
    # Abbreviations, initials and numbers
    "Dr. A. P. Rao paid Rs. 4.5 lakh on Jan. 3. ¦He lives in the U.S. ¦The U.S-led team found BA.2 there.",
    "डॉ. के. एल. शर्मा 5 कि.मी. चले। ¦वे थक गए।",
    "वह घर आई. ¦फिर आई. पी. सिंह आए.",
    "ਉਹ ਘਰ ਗਿਆ ਸੀ. ¦ਫਿਰ ਸੀ. ਬੀ. ਆਈ. ਨੇ ਜਾਂਚ ਕੀਤੀ.",
    "ড. এ. কে. রায় এলেন। ¦সভা শুরু হল।",
    "ડૉ. એમ. પટેલે રૂ. 500 આપ્યા હતા. ¦એમ. શાહ ખુશ થયા.",
    "ಡಾ. ಎಸ್. ರಾವ್ ಬಂದರು. ¦ಸಭೆ ನಡೆಯಿತು.",
    "డా. ఎన్. రావు వచ్చారు. ¦సభ జరిగింది.",
    "ഡോ. കെ. നായർ വന്നു. ¦യോഗം നടന്നു.",
    "डॉ. पु. ल. जोशी आले आहेत. ¦सभा सुरू झाली.",
    "डा. के. सी. आउनुभयो। ¦सभा सुरु भयो।",
    "ଡ. ଏସ. ଦାସ ଆସିଲେ। ¦ସଭା ହେଲା।",
    "وہ ڈاکٹر۔ ¦ایف۔بی۔آئی کی ٹیم آئی۔ ¦سب چلے گئے۔",
    # Official and legal writing
    "This lease is made between M/s. Neelgiri Looms Pvt. Ltd. (“the Lessor”) and Tarang Dyes Ltd. (“the Lessee”).",
    "In Rao & Ors. v. The State, the ld. Judge heard Crl. Appeal No. DC/PD/42 and saw Ex. P-4. ¦It failed.",
    "It was sold to Tarang & Co. Ltd. ¦The price was low. ¦Tarang Ltd. Chairman Rao sued Neel Inc. ¦Profits fell.",
    "See O.M. No. 12/4/2026-Estt.(Pay) dt. 5.1.2026 of the Govt. of Goa, Vol. XIV. ¦He said no. ¦They left.",
    "4.2. The tenant pays. ¦4.2.1. Rent is due under Cl. 3.1. ¦iv. Keys are returned.",
    "The tenant shall:\n¦4.1. pay the rent\n¦4.2. mend the roof\n¦(iii) keep no dogs.",
    "मै. नीलगिरि प्रा. लि. (पट्टादाता) को पत्र सं. डीसी/पीडी/42 भेजा गया. ¦४.२. किराया देय है.",
    "संख्या 12/4/2026-स्था.(वेतन) देखें। ¦आदेश लागू है।",
    "मे. तरंग प्रा. लि. यांना शा. नि. क्र. संकीर्ण-२०२६/४२ लागू आहे. ¦४.२. भाडे द्यावे.",
    "तरंग प्रा. लि. लाई च. नं. क/४२ पठाइयो। ¦४.२. भाडा तिर्नुपर्छ।",
    "મે. તરંગ પ્રા. લિ. કંપનીને પત્ર નં. ડીસી/૪૨ મોકલાયો છે. ¦૪.૨. ભાડું ભરવું પડશે.",
    "১। তরঙ্গ প্রা. লি. স্মারক নং. ডিসি/৪২ পেয়েছে।\n¦২। ভাড়া দিতে হবে।",
    "ਮੈਸ. ਤਰੰਗ ਪ੍ਰਾ. ਲਿਮ. ਕੰਪਨੀ ਨੂੰ ਪੱਤਰ ਨੰ. ਡੀਸੀ/42 ਮਿਲਿਆ। ¦4.2. ਕਿਰਾਇਆ ਦੇਣਾ ਪਵੇਗਾ।",
    "ମେ. ତରଙ୍ଗ ପ୍ରା. ଲି. ପତ୍ର ନଂ. ଡିସି/୪୨ ପାଇଲେ। ¦୪.୨. ଭଡ଼ା ଦେବାକୁ ହେବ।",
    "தரங் பி. லிட். நிறுவனம் ந.க. எண். அ1/42 கடிதம் பெற்றது. ¦4.2. வாடகை செலுத்த வேண்டும்.",
    "మె. తరంగ్ ప్రై. లి. సంస్థకు జి.ఓ. నెం. డీసీ/42 అందింది. ¦4.2. అద్దె చెల్లించాలి.",
    "ಮೆ. ತರಂಗ ಪ್ರೈ. ಲಿ. ಸಂಸ್ಥೆಗೆ ಪತ್ರ ಸಂ. ಡಿಸಿ/42 ಬಂದಿದೆ. ¦4.2. ಬಾಡಿಗೆ ಕೊಡಬೇಕು.",
    "ബഹു. കോടതി തരംഗ് പ്രൈ. ലി. കമ്പനിക്ക് നം. ഡിസി/42 അയച്ചു. ¦4.2. വാടക നൽകണം.",
    "ترنگ Pvt. Ltd. کو خط نمبر. DC/PD/42 ملا۔ ¦4.2. کرایہ دینا ہوگا۔",
    # Quotations
    '"Stop!" she said. ¦"Why?" Tom asked. ¦He said, "It is late." ¦They left.',
    '"உடனே வா!" என்று அவர் கூறினார். ¦நான் சென்றேன்.',
    "तू कधी येणार? असे तिने विचारले. ¦अशी वेळ पुन्हा येणार नाही.",
    'તેણે કહ્યું, "હું આવીશ." ¦તેમ છતાં તે ન આવ્યો.',
    "याहू! ने नया दफ़्तर खोला। ¦लोग आए।",
    "اس نے کہا ’ہم آئیں گے۔‘ ¦پھر وہ چلا گیا۔",
    # Citations
    "गंगा बड़ी नदी है।[1] ¦यह हिमालय से निकलती है।[2][3] ¦लेकिन इसका पानी घटा है।[१]",
    "गंगा बड़ी नदी है। [1] ¦यह लंबी है।[उद्धरण चाहिए] ¦पानी घटा है।[4]¦लोग चिंतित हैं।",
    'It is long.[citation needed] ¦It is "wide."[a][2, 3] ¦Some doubt it.[who?] ¦Few do.[4]:12 ¦Go.',
    "Rao et al.[3] found it in the U.S.[4] and left. ¦[He] came back. ¦[T]he rest stayed.",
    "இது பெரிய ஆறு.[1] ¦இது நீளமானது.[சான்று தேவை]\n¦[2] இது ஒரு நூல்.",
    "یہ بڑا دریا ہے۔[1] ¦یہ لمبا ہے۔",
    # Two dots
    "వరి ఎక్కువగా పండే భారత్‌లో.. ధరలు పెరిగాయి. ¦అయితే.. రైతులు వచ్చారు.. ¦సభ జరిగింది.",
    # Typed lines
    "कल स्कूल बंद रहेगा\n¦भारी बारिश की चेतावनी है\n¦परीक्षा अब सोमवार को होगी\n¦कोई सवाल?",
    "kal school band rahega\n¦bhari barish ki chetavani hai\n¦exam ab somvar ko hoga\n¦koi sawal?",
    "Kal school band rahega\n¦Bhari barish ki chetavani hai\n¦Exam ab somvar ko hoga\n¦Koi sawal?",
    "School is shut today\n¦Heavy rain is on the way\n¦Exams move to next Monday\n¦Any questions?",
    "કાલે શાળા બંધ રહેશે\n¦ભારે વરસાદની આગાહી છે\n¦પરીક્ષા હવે સોમવારે થશે\n¦કોઈ સવાલ?",
    "मौसम विभाग ने बताया है\nकि कल पूरे जिले में\nभारी बारिश होगी।",
    # Datelines
    "नई दिल्ली। सरकार ने नई योजना शुरू की। ¦लोग खुश हैं।",
    "सीतापुर. जिले में आज भारी बारिश हुई है. ¦लोग खुश हैं.",
    "काठमाडौं । सरकारले नयाँ योजना ल्याएको छ । ¦काम सुरु भयो ।",
    # Stray marks
    ". ¦The river rose on Monday.",
    "... and then the river rose.",
    # Glued headings, and names that only look so
    "Tea may aid sleep: Study¦A team of doctors followed ninety adults.",
    "News This Hour¦The number of flooded villages rose again.",
    "Trade envoy Wen Li¦Amid the talks, both sides cut tariffs.",
    "Flood toll rises to 12¦The army sent boats to the town.",
    "Dam gates opened¦At least nine villages were cleared.",
    "Ferry service halted¦Assam shut its river ports on Monday. ¦Rain in Assam goes on.",
    "Mayor Asha Rao¦Pune will get a new bridge, Rao said. ¦Traffic in Pune is slow.",
    "Heavy rain shuts the city schools¦भोपाल में आज सभी स्कूल बंद रहे।",
    "She wrote on LinkedIn that the firm had shut.",
    "The chief of YouTube met the head of MakeMyTrip in Delhi on Monday last.",
    "Old McDonald sold his iPhone to a man from the town.",
    "The airline easyJet said it would add ten flights.",
    "Police used Section 295A against the two men on Monday.",
    "Six MPAs left the party on Monday night.",
    "State Bank of Indiaમાં આજે નવી ભરતી શરૂ થઈ છે.",
    # Headings and lists
    "Rain returns\n¦The monsoon reached the coast on Monday after a long wait.\n¦Farmers were glad.",
    "बारिश लौटी\n\n¦मानसून सोमवार को तट पर पहुँचा।",
    "Pack these:\n¦- a coat\n¦- some dry socks\n¦- a map of the hills.",
    "सामान\n¦• चावल और दाल\n¦• तेल\n¦• नमक।",
    "Steps\n  ¦1. Boil the water\n  ¦2. Add the tea leaves\n  ¦3. Serve it hot.",
    "१. पानी उबालें।\n¦२. चाय डालें।\r\n¦३. परोसें।",
]


@pytest.mark.parametrize("case", CASES)
def test_boundaries(case):
    assert split(case.replace("¦", "")) == [" ".join(part.split()) for part in case.split("¦")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [20, 27, 35, 48, 60, 72, 80, 100, 132, 200, 300])
def test_wrapping_changes_no_sentence(samples, width, newline):
    for title, text in samples.values():
        paragraphs = [title, *text.strip().split("\n\n")]
        wrapped = [
            textwrap.fill(each, width, break_long_words=False, break_on_hyphens=False)
            for each in paragraphs
        ]
        assert split("\n\n".join(wrapped).replace("\n", newline)) == split("\n\n".join(paragraphs))


def test_a_sentence_on_each_line_stays_so(samples):
    for title, text in samples.values():
        lines = [title, *split(text)]
        assert split("\n".join(lines)) == lines


def test_a_wrapped_number_or_dash_opens_no_list():
    text = "The side lost the game by\n24. It was a poor show\n- the worst of this year."
    assert split(text) == split(text.replace("\n", " "))
