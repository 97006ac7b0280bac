"""Search words in Latin letters: `Bihar Politics: बिहार में…`, `पटना। Bihar News बिहार में…`."""

from saaransh.text.debris.surroundings import BLANKS, Surroundings
from saaransh.text.languages import Language
from saaransh.text.patterns import pattern
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_LATIN = r"[A-Za-z\d#][ -~’‘–\xa0]*"
_SENTENCE_OR_LINK = r"[a-z]{3}[.?!] |://|www\."
_LABEL = r".*[A-Za-z].*?(?::(?![\d/])-?|(?<!\d):|\|)|(?:\S+ ){3,}[–-](?= )"
_LABELLED_LINE = r"\n[A-Za-z][A-Za-z .]{0,24}:"
_ENGLISH_TAG = r"[A-Z][\w ,'-]{1,70} (?i:news|news today|updates?|live|highlights) ?[:|]"
_NUMBER_OR_STOP = r"\b(?!20\d\d\b)\d|\.\s*$"  # a year does not count
_LINE_WORDS = 8
_NEXT, _ENOUGH = 130, 500  # characters: that show the script, and that a name would come again in


def end_of_tag(around: Surroundings, at: int, stop: int, language: Language, follows: bool) -> int:
    """Or 0. It `follows` a place or another preface, or else opens its line."""
    text = around.text
    if not (latin := pattern(_LATIN).match(text, at, stop)):
        return 0
    end, (first, final) = latin.end(), around.article(at)
    if language.script in ("LATIN", "") or text[end : min(final, end + _NEXT)].isascii():
        found = pattern(_ENGLISH_TAG).match(text, at, end)
        return found.end() if found and around.opens_sentence(found.end()) else 0
    if pattern(_SENTENCE_OR_LINK).search(latin[0]):
        return 0
    if label := pattern(_LABEL).match(text, at, end):
        in_form = len({*pattern(_LABELLED_LINE).findall(text, first, final)}) >= 2  # or in a chat
        has_value = around.kind[around.skip(BLANKS, label.end())] in (kinds.DIGIT, kinds.OTHER)
        in_form |= has_value and " " not in label[0].strip(" :|")  # "Fee: 500 रुपये…"
        return label.end() if not in_form and around.opens_sentence(label.end()) else 0
    words = latin[0].split()
    if around.kind[end] == kinds.NEWLINE:
        says_more = len(words) > _LINE_WORDS or pattern(_NUMBER_OR_STOP).search(latin[0])
        return 0 if follows or says_more else around.trimmed(at, end)
    # With no colon it may be the subject: `Shoaib Akhtar बहुत खुश हैं`, `ABP News ने…`.
    if len(words) < 2 or not latin[0].endswith(" ") or not around.opens_sentence(end):
        return 0
    # A name in Latin letters comes again so. A tag's words come again in the text's own script.
    foreign = (follows or len(words) > 2) and final - end > _ENOUGH
    foreign &= text.find(words[0 if follows else -1], end, final) < 0
    foreign &= not around.any_role(end, end + 1, roles.STOP_WORD)
    return around.trimmed(at, end) if foreign or around.any_role(at + 1, end, roles.TAG) else 0
