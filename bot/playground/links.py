"""The links that Telegram makes of plain text by itself, after the rules in TDLib's source.

It is stricter than Telegram in two ways: any word may end a domain, and a card's number needs no
check digit. Phone numbers are left out, since only Telegram's server knows its rule for them.
"""

import re
from collections.abc import Iterator

_TAG_LETTER = r"\w\u200c\u00b7\u0d80-\u0dff"
# Beyond Latin-1's signs, all but spaces and general punctuation. Joiners and dashes are allowed.
_HOST_LETTER = r"(?:[A-Za-z0-9_~\u200c\u200d\u2010-\u2015-]|[^\x00-\xbf\u2000-\u206f\s])"
_PATH = r"""(?:[/?#][^\s<>"«»\u2000-\u200b\u200e\u200f\u2016-\u206f]*(?<![.:;,('?!`]))?"""
_BYTE = r"(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
_ENDING = r"(?![A-Z][a-z]+\b)[^\W\d_]{2,}"  # A capital begins a sentence whose space is missing.
_HOST = rf"(?:(?:{_HOST_LETTER}++\.)+{_ENDING}|{_BYTE}(?:\.{_BYTE}){{3}})(?!\.?{_HOST_LETTER})"

# Of two that begin at the same place, the first counts.
_PATTERNS = {
    "email": r"(?<![\w.+-])[A-Za-z0-9_.+-]+@(?:[A-Za-z0-9_-]+\.)+[A-Za-z]{2,8}(?!\w)",
    "url": rf"(?:(?i:tg|ton)://[A-Za-z0-9_-]+|(?:(?i:https?|ftp)://|(?<![\w/#@.]))"
    rf"{_HOST}(?::[0-9]{{1,5}})?){_PATH}",
    "bot_command": r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])",
    "mention": r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)",
    "hashtag": rf"(?<![{_TAG_LETTER}])#(?=[\d_]*[^\W\d_])[{_TAG_LETTER}]++(?!#)",
    "cashtag": rf"(?<![${_TAG_LETTER}])\$(?:1INCH|[A-Z]{{1,8}})(?![${_TAG_LETTER}])",
    "card": r"(?<![\w.,+-])[0-9](?:[ -]?[0-9]){12,18}(?![\w-])",
}
_LINK = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))

_SIGN_OF_ONE = re.compile(r"[@#$/]|\.\S|[0-9][0-9 -]{12}")  # Far quicker to look for.


def find_links(plain: str) -> Iterator[tuple[str, int, str]]:
    """Yields each link's type, its index in the text, and its words."""
    for found in _LINK.finditer(plain) if _SIGN_OF_ONE.search(plain) else ():
        yield str(found.lastgroup), found.start(), found[0]
