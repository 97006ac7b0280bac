"""Chats exported from WhatsApp or copied from Telegram: what was typed, a message a paragraph."""

import re

from saaransh.files.documents.document import Document, from_paragraphs

_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_TIME = r"(?:[^\s\d]{2,10} )?\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:[^\S\n]?[^\s\d\]-]{2,10})?"
_STAMP = rf"(?:{_DATE}[,،]? {_TIME}|{_TIME}[,،]? {_DATE})"
_MESSAGE = re.compile(
    rf"""(?mx) ^[\u200e\u200f]? (?:
        (?: (?-x:\[{_STAMP}\] ) | (?-x:{_STAMP} - ) ) (?P<sender> [^:\n]{{1,60}}:(?=\s) )?
      | (?P<heading> [^\n\[]{{1,60}},[ ] (?-x:\[{_STAMP}\]) \r?$ )
    )"""
)
_LONGEST_TITLE = 80  # characters, on one line above the messages
# What the app wrote. An iPhone opens all of that with a left-to-right mark, in any language.
_PLACEHOLDER = re.compile(
    r"""(?mx) ^[ ]?\u200e.* | ^.{1,200}[ ]\u200e(?:\w+[ ]omitted|<[^<>\n]+:[^<>\n]+>)\r?$
    | (?:^[ ]?|\u200e)<[^<>\n]{1,80}>\r?$
    | \u200e?<This[ ]message[ ]was[ ]edited>
    | ^[ ]?[^\n]{1,200}\.(?:jpe?g|png|webp|mp[34]|opus|m4a|pdf|docx?|xlsx?|pptx?|vcf|zip)
        [ ]\([^()\n]{1,30}\)\r?$
    | ^\[[ ]?(?:Photo|Video|File|Sticker|GIF|Album|Voice[ ]message|In[ ]reply[ ]to)\b[^\]\n]*\]
    | ^[ ]?(?: null | POLL: | Missed[ ](?:voice|video)[ ]call
        | location:[ ]https://\S+ | live[ ]location[ ]shared
        | This[ ]message[ ]was[ ]deleted | You[ ]deleted[ ]this[ ]message
        | Waiting[ ]for[ ]this[ ]message | (?:image|video|audio|sticker|GIF|document)[ ]omitted
        | यह[ ]मैसेज[ ](?:डिलीट[ ]कर|हटा|मिटा)[ ](?:दिया[ ])?गया(?:[ ]है)? ) [.।]?\r?$"""
)


def read_chat(text: str, name: str) -> Document | None:
    """Nothing if the text is no chat, as a log is not, whose entries have no sender."""
    title, text = None, text.lstrip()
    if not _MESSAGE.match(text):
        title, _, text = text.partition("\n")
        if len(title) > _LONGEST_TITLE or not _MESSAGE.match(text := text.lstrip()):
            return None
    stamps = list(_MESSAGE.finditer(text))
    ends = [*(stamp.start() for stamp in stamps[1:]), len(text)]
    # A line with no sender is the app's own: someone joined, or the chat is encrypted.
    typed = [text[s.end() : end] for s, end in zip(stamps, ends, strict=True) if s.lastgroup]
    if len(typed) < max(2, len(stamps) / 4):
        return None
    return from_paragraphs((_PLACEHOLDER.sub("", message) for message in typed), title, name)
