"""The parts of a post that could stand as a headline."""

import html
import re
import unicodedata

MAX_WIDTH = 110  # in Latin letters; a Chinese character counts as two

_LINK = r"(?:https?://|www\.|pic\.twitter\.com/)[!-~]*…?|\bhtt?p?s?:?/?(?:…|\.\.\.)$|O?网页链接"
_CREDIT = r"\b(?:RT|MT|QT|[Vv]ia|cc|[Hh]/[Tt]) ?@[\w.@-]*\w:?|//\s?@[\w-]+[:：]|L?\S{1,20}的(?:微博|秒拍)视频"
_BREAK = re.compile(rf"{_LINK}|{_CREDIT}|展开全文c?|\[[\u4e00-\u9fff]{{1,5}}\]")
_MARKED = re.compile(r"【([^【】\n]{4,80})】|#([^#\s]*[\u4e00-\u9fff][^#\s]*)#")
_SENTENCE_END = re.compile(
    r"[\n|【】。；]|(?<=[！？])|\.{3,}|…| [-–—]+ (?=\S+(?: \S+){0,2}\s*$)"
    r"|(?<=[!?]) |(?<=[.!?][\"”»]) |(?<=\.)(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)"
    r"(?<!Mrs\.|Sen\.|Rep\.|Gov\.|Gen\.|Sgt\.|Oct\.|Nov\.|Dec\.|Jan\.|Feb\.|Aug\.)(?<!vs\.) (?![a-z])"
)
_OPENING = re.compile(
    r"(?:[^\w\"“«《#@$€£(]|@[\w.@-]+:? (?![a-z])|#\w+ (?=[#A-Z])"
    r"|(?i:breaking(?: news)?|just in|update|watch|video|vidéo|live|icymi|urgent|alerte?|direct) ?[:!-])*"
)
_TAG_TAIL = re.compile(r"(?: [#@]\w+){2,}$|(?<=[^a-z]) [#@]\w+$| @\w+$")
_ORNAMENTS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\u2190-\u2bff\ue000-\uf8ff\ufe0f\U0001f000-\U0001faff]+"
)


def list_headlines(text: str) -> list[tuple[str, bool]]:
    """Return the post's cleaned sentences, each with whether its author marked it as a headline."""
    text = _BREAK.sub("\n", _ORNAMENTS.sub(" ", html.unescape(html.unescape(text[:1000]))))
    marked = [bracketed or tag for bracketed, tag in _MARKED.findall(text)]
    parts = [*((part, True) for part in marked), *((part, False) for part in _SENTENCE_END.split(text))]
    return [(line, is_marked) for part, is_marked in parts if (line := _trim(part))]


def measure_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def shorten(line: str) -> str:
    """Cut a long line at the end of a clause or, failing that, of a word."""
    width = measure_width(line)
    if width <= MAX_WIDTH:
        return line
    head = line[: MAX_WIDTH - 1]
    while measure_width(head) >= MAX_WIDTH:
        head = head[:-1]
    for marks in ((", ", "; ", ": ", "，", "、"), (" ",)):
        if (end := max(map(head.rfind, marks))) > 0.6 * len(head):
            return head[:end] + "…"
    return head + "…"


def _trim(part: str) -> str:
    line = " ".join(part.split())
    if opening := _OPENING.match(line):
        line = line[opening.end() :]
    line = " ".join(re.sub(r"#(?!\d)", " ", _TAG_TAIL.sub("", line)).split())
    return line.rstrip(" .,:;-–—(/>，：、")
