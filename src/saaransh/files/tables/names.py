"""The names that a table's columns go by."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

USUAL_NAMES = {
    "id": ("id",),
    "text": ("Article", "text"),
    "title": ("Heading", "Headline", "title"),
    "summary": ("Summary", "summaries"),
    "lang": ("lang",),
}
# Columns that some jobs read beside those, with their usual names, the likeliest first.
OTHER_NAMES = {
    "date": (
        *("date", "published", "published_at", "publish_date", "published_date", "date_published"),
        *("publication_date", "pubdate", "datetime", "timestamp"),
        *("तारीख", "दिनांक", "मिति", "তারিখ", "તારીખ", "ਮਿਤੀ", "ତାରିଖ", "தேதி", "తేదీ", "ದಿನಾಂಕ"),
        *("തീയതി", "تاریخ"),
    ),
    "url": ("url", "link", "source_url", "article_url"),
    "group": (),
    "query": (),
}
# These stand in where a table has none of a role's usual names.
_CLOSE_NAMES = {
    "id": "articleid storyid",
    "text": "articletext articlebody articlecontent storytext fulltext bodytext body content",
    "title": "articletitle articleheadline storytitle",
    "lang": "language languagecode langcode",
}
# And these where it has none of those. After English: hi, mr and ne; bn; gu; pa; or; ta; te; kn;
# ml; ur.
_LOOSE_NAMES = {
    "id": """
        storyno articleno newsid docid documentid sno srno slno serialno serialnumber
        क्रमांक क्रमाङ्क क्रम क्र क्रसं क्रमसंख्या अनुक्रमांक अक्र क्रमसङ्ख्या सिनं आईडी आयडी आइडी
        ক্রমিক ক্রমিকনং ক্রমিকনম্বর ক্রমিকসংখ্যা ক্রম আইডি
        ક્રમ ક્રમાંક અનુક્રમ અનુક્રમનંબર અનુક્રમાંક આઈડી
        ਕ੍ਰਮ ਕ੍ਰਮਾਂਕ ਕ੍ਰਮਨੰਬਰ ਲੜੀਨੰਬਰ ਲੜੀਨੰ ਆਈਡੀ
        କ୍ରମିକ କ୍ରମାଙ୍କ କ୍ରମିକନଂ କ୍ରମିକସଂଖ୍ୟା ଆଇଡି
        எண் வஎண் வரிசைஎண் ஐடி
        సంఖ్య క్రమసంఖ్య వరుససంఖ్య ఐడి ఐడీ
        ಸಂಖ್ಯೆ ಕ್ರಮಸಂಖ್ಯೆ ಕ್ರಮಾಂಕ ಕ್ರಸಂ ಐಡಿ
        നമ്പർ ക്രമനമ്പർ ക്രമസംഖ്യ ഐഡി
        نمبر شمار نمبرشمار سلسلہنمبر آئیڈی
    """,
    "text": """
        story storybody newstext
        खबर लेख समाचार पाठ आलेख बातमी मजकूर
        খবর সংবাদ নিবন্ধ প্রবন্ধ লেখা প্রতিবেদন
        સમાચાર લેખ લખાણ
        ਖਬਰ ਲੇਖ ਸਮਾਚਾਰ
        ଖବର ସମ୍ବାଦ ଲେଖା ପ୍ରବନ୍ଧ
        செய்தி கட்டுரை உரை
        వార్త వ్యాసం కథనం
        ಸುದ್ದಿ ಲೇಖನ ಪಠ್ಯ
        വാർത്ത ലേഖനം
        خبر مضمون متن
    """,
    "title": """
        newstitle
        शीर्षक सुर्खी हेडलाइन मथळा
        শিরোনাম
        શીર્ષક મથાળું
        ਸਿਰਲੇਖ ਸੁਰਖੀ
        ଶୀର୍ଷକ ଶିରୋନାମା
        தலைப்பு
        శీర్షిక
        ಶೀರ್ಷಿಕೆ ತಲೆಬರಹ
        തലക്കെട്ട് ശീർഷകം
        عنوان سرخی
    """,
    "lang": "भाषा ভাষা ભાષા ਭਾਸਾ ଭାଷା மொழி భాష ಭಾಷೆ ഭാഷ زبان",
}
CLOSE, LOOSE = 1, 2
_STAND_INS = {
    unicodedata.normalize("NFKC", name): (role, rank)
    for rank, lists in ((CLOSE, _CLOSE_NAMES), (LOOSE, _LOOSE_NAMES))
    for role, names in lists.items()
    for name in names.split()
}
_LONGEST_NAME = 200
# Punctuation, joiners and nuktas, which writers use or leave out as they please.
_OPTIONAL = re.compile("[-_.:\u0970\u200c\u200d\u093c\u09bc\u0a3c\u0b3c]")


def plain_name(name: str) -> str:
    """A column's name without its case, spacing or quotes."""
    return _plain(name[:_LONGEST_NAME])


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"[\s\"\ufeff\u200b]+", "", unicodedata.normalize("NFKC", name).casefold())


def bare_name(name: str) -> str:
    """Nor its punctuation."""
    return _OPTIONAL.sub("", plain_name(name))


def stand_in(name: str) -> tuple[str, int] | None:
    """The role that a name only stands in for, and whether it is `CLOSE` or `LOOSE`."""
    return _STAND_INS.get(bare_name(name))


def kept_names(names: Sequence[str], added: Sequence[str]) -> list[str]:
    """Names for an input's columns beside the `added` ones: `Summary` becomes `input_Summary`."""
    taken, kept = set(map(plain_name, (*names, *added))), []
    for name in names:
        if plain_name(name) in added:
            while plain_name(name) in taken:
                name = f"input_{name}"
            taken.add(plain_name(name))
        kept.append(name)
    return kept
