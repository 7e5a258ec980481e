"""Where a link in a post begins and ends.

The patterns mean the same to Python's `re` and to RE2, which Arrow uses. They have no capturing group.
"""

# Letters and digits of ASCII, and of the other scripts that put spaces between words.
_LETTER = "a-zA-Z0-9À-ɏ\u0370-\u05ea\u0620-\u0669\u066e-\u06d3\u0900-\u0963\u0966-\u0dff\u1e00-\u1fff"
# Thai, Lao, Myanmar, Khmer, Japanese, Chinese and Korean, in which prose follows a link with no space.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ANYWHERE = f"{_LETTER}/%=_~#+&-"
_NOT_LAST = ".,:;!?'*@$|"  # at the end, these belong to the sentence

_SPACED_HOST = f"[{_LETTER}]+(?:[.:@_-]+[{_LETTER}]+)*"
_HOST = f"(?:(?:[{_UNSPACED}]+[.])+(?:{_SPACED_HOST}|[{_UNSPACED}]+)|{_SPACED_HOST})"
# Chinese is part of a link only where it begins a segment, as in /wiki/北京 and /wiki/2008年.
_UNSPACED_SEGMENT = f"[/=#_-][0-9]{{0,4}}[{_UNSPACED}][{_UNSPACED}{_LETTER}]*"
_BRACKETED = rf"\([{_UNSPACED}{_NOT_LAST}{_ANYWHERE}]*\)|\[[a-z0-9_]*\]="
_PART = f"(?:[{_NOT_LAST}]*(?:{_UNSPACED_SEGMENT}|[{_ANYWHERE}]|{_BRACKETED}))"
_PATH = f"(?:(?:{_UNSPACED_SEGMENT}|[/#]|[?][{_ANYWHERE}]){_PART}*)"

# A whole address that a browser can open.
WEB_ADDRESS = f"(?i:https?)://{_HOST}{_PATH}?"
_WITHOUT_SCHEME = f"(?i:www)[.]{_HOST}{_PATH}?|(?:[a-zA-Z0-9-]{{1,63}}[.]){{1,5}}[a-z]{{2,4}}/{_PART}*"
_ELLIPSIS = "(?:[.]?…|[.]{3})"
# Also an address without its scheme (www.example.org, t.co/abc), and one that was cut short (http://t.c…).
LINK = f"(?:(?:{WEB_ADDRESS}|{_WITHOUT_SCHEME}|(?i:https?):/*){_ELLIPSIS}?|https?{_ELLIPSIS}|htt{_ELLIPSIS})"
