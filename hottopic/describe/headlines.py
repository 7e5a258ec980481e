"""The parts of a post that could stand as a headline."""

import html
import re
from collections.abc import Iterator

MAX_WIDTH = 110  # in Latin letters; a Chinese character counts as two
READ_LENGTH = 600
ELLIPSIS = "…"

# Control characters, marks of direction, arrows, private glyphs and emoji.
_ORNAMENTS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufe0f\ufffc\ufffd"
    "\u2190-\u2bff\ue000-\uf8ff\U0001f000-\U0001faff]+"
)
_CREDIT = re.compile(r"\b(?:RT|MT|QT|[Vv]ia|cc|[Hh]/[Tt]) ?@[\w.@-]*\w:?")
_LINK = re.compile(r"https?://[!-~]*…?|www\.[!-~]*…?|pic\.twitter\.com/\w*|http?s?:?/? ?…")
_WIDE = re.compile("[\u2e80-\ud7af\uff00-\uff60]")
_HAN = re.compile("[\u4e00-\u9fff]")
_WEIBO_MARKED = re.compile(r"【([^【】\n]{6,80})】|#([^#\s@]*[\u4e00-\u9fff][^#\s@]*)#")
_WEIBO_NOT_PROSE = re.compile(
    r"#[^#\s]+#|【[^【】]*】|/*@[\w-]+[:：]?|\[\w{1,6}\]|O?网页链接|L?[\w-]{1,20}的(?:微博|秒拍)视频"
    r"|[展收][开起]全文[cd]?|转发微博|\w{1,12}超话|(?<=[\u4e00-\u9fff]) +(?=[\u4e00-\u9fff])"
)
_STOP = re.compile(
    r"(?:[!?]|\.(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)"
    r"(?<!(?:Mrs|Sen|Rep|Gov|Gen|Sgt|Jan|Feb|Aug|Oct|Nov|Dec| vs)\.))"
    r"[\"”»]? (?![a-z»])|[！？…]"
)
_PAUSE = re.compile(r"[\n|。；]")
_OPENING = re.compile(
    r"(?:[^\w\"“«《#@$€£(¿¡]|@[\w.@-]+(?::| (?![a-z]))|#\w+ (?=#|[-:|] )|\w{1,12}\] |RT\b"
    r"|#?(?i:breaking(?: news)?|just in|update|watch|vid[eé]o|live(?: now)?|icymi|new|urgent|alerte?|direct)"
    r"(?: ?[:!]| [-–]))*"
)
# Tags, mentions or an outlet's name after the sentence, and the words that led up to a link.
_TAIL = re.compile(
    r" (?:(?:[#@]\w+ )+[#@]\w+|(?<=[.!?:\"”»)\d] )[#@]\w+|(?<=.{40})(?<=\w{5} )#\w+"
    r"|[-–—] [A-Z#@]\S*(?: \S+){0,2}"
    r"|(?<=.{40}): \S+(?: \S+)?|at|via|here|(?:and|or|the|a|of|to|in|on|for|with|by|sur|de|et|la|le)…?)$"
)
_PLAIN_HASHTAG = re.compile(
    r"#([A-Z][a-zà-ÿ]+|[A-Z]{2,7}|[a-zà-ÿ]{2,9})\b"
)  # one word, which reads well bare
_RUN_ON = re.compile(r"(?<=.{30}): .*…$")  # a headline, and then as much of the article as fitted
_QUOTES = {"“": "”", "«": "»", "(": ")", "（": "）", "[": "]"}


def find_headlines(text: str) -> Iterator[tuple[str, bool]]:
    """Yield the post's cleaned sentences, each with whether its author marked it as a headline."""
    text = html.unescape(html.unescape(text[:READ_LENGTH]))
    if not (text.isascii() and text.isprintable()):
        text = _ORNAMENTS.sub(" ", text)
    text = _LINK.sub("\n", text.replace("...", ELLIPSIS))
    if "@" in text:
        text = _CREDIT.sub("\n", text)
    marked = []
    if not text.isascii() and _HAN.search(text):
        marked = [(news or tag).replace("#", "") for news, tag in _WEIBO_MARKED.findall(text)]
        text = _WEIBO_NOT_PROSE.sub("\n", text)
    for place, part in enumerate(marked + _PAUSE.split(_STOP.sub(lambda stop: stop[0] + "\n", text))):
        if len(part) > 1 and (line := _trim(part)):
            yield shorten(line), place < len(marked)


def measure_width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def shorten(line: str) -> str:
    """Cut a long line at the end of a clause or, failing that, of a word."""
    if 2 * len(line) <= MAX_WIDTH or measure_width(line) <= MAX_WIDTH:
        return line
    head = line[: MAX_WIDTH - 1]
    while (excess := measure_width(head) + 1 - MAX_WIDTH) > 0:
        head = head[: -((excess + 1) // 2)]
    for marks in ((", ", "; ", ": ", "，", "、"), (" ",)):
        if (end := max(map(head.rfind, marks))) > 0.6 * len(head):
            return head[:end] + ELLIPSIS
    return head + ELLIPSIS


def _trim(part: str) -> str:
    line = _OPENING.sub("", " ".join(part.split()), count=1)
    if line.endswith(ELLIPSIS):
        line = _RUN_ON.sub("", line)
    line = _strip_end(line)
    if tail := _TAIL.search(line, len(line) // 3):
        line = _strip_end(line[: tail.start()]) + ELLIPSIS * line.endswith(ELLIPSIS)
    if "#" in line:
        line = _PLAIN_HASHTAG.sub(r"\1", line)
    # A sentence taken from a longer quotation has only one of its marks.
    for opening, closing in _QUOTES.items():
        if (opening in line) != (closing in line):
            line = line.strip(opening + closing)
    if line.count('"') % 2:
        line = line[1:] if line.startswith('"') else line.removesuffix('"')
    return _strip_end(line)


def _strip_end(line: str) -> str:
    return line.rstrip(" .,:;-–—(/>=~，：、")
