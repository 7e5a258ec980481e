"""The whole sentences that a post's author wrote, cleaned of links and markup."""

import re
from collections.abc import Iterator

from hottopic.describe.constants import MIN_TITLE_WORDS, READ_LENGTH
from hottopic.preprocess.cleaning import resolve_escapes
from hottopic.preprocess.cues import Cue, read_cues
from hottopic.preprocess.links import LINK

ELLIPSIS = "…"
REPOST_MARK = r"^RT @[\w.@-]+:? "  # it names the author of all that follows

# Control characters, marks of direction, private glyphs and Markdown's emphasis.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufe0f\ufffc\ufffd\ue000-\uf8ff]+"
)
_EMOJI = re.compile("[\u200d\u20e3\u2190-\u2bff\U0001f000-\U0001faff]+")
_MARKDOWN = re.compile(r"\*\*|__|\[([^\[\]]*)\]\(http[^)]*\)")
# From here on a post repeats somebody else's words.
_BORROWED = re.compile(r"^RT\b|^Retweeted .{1,60}\(@|\b[RMQ]T:? ?@|//\s?@|[\"“]@\w+:|^@\w+: ")
_CREDIT = re.compile(r"\(?\b(?:[Vv]ia|cc|[Hh]/[Tt]):? ?@[\w.@-]*\w\)?")
_WORD_AFTER_LINK = re.compile(r"(?<=\w) +\x00 +(?=(?!via\b)[a-z])")
_LEAD_IN = re.compile(r"[:,]\s*\n(?!\s*http)")
_HAN = re.compile("[\u4e00-\u9fff]")
_WEIBO_MARKED = re.compile(r"【([^【】\n]{6,80})】|#([^#\s@]*[\u4e00-\u9fff][^#\s@]*)#")
_WEIBO_NOT_PROSE = re.compile(
    r"#[^#\s]+#|【[^【】]*】|/*@[\w-]+[:：]?|\[\w{1,6}\]|O?网页链接|L?[\w-]{1,20}的(?:微博|秒拍)视频"
    r"|[展收][开起]全文[cd]?|转发微博|\w{1,12}超话|(?<=[\u4e00-\u9fff]) +(?=[\u4e00-\u9fff])"
)
# The end of a sentence. A full stop after an initial or a common abbreviation is none.
_STOP = re.compile(
    r"[.!?！？](?:(?<=[！？])|(?:(?<=[!?])|(?<!\b[A-ZА-Я]\.)(?<!\b[A-Z][a-z]\.)"
    r"(?<!(?:Mrs|Sen|Rep|Gov|Gen|Sgt|Sec|Col|Rev|Inc|Ltd|Ave|Jan|Feb|Aug|Sep|Oct|Nov|Dec| vs|a\.m|p\.m)\.)"
    r"(?<!(?:Prof|Prop|Sept|Capt|Corp|Dept|Blvd|Pres|Reps|Sens)\.))[\"”»]? +(?![a-z»]))"
)
_PAUSE = re.compile(r"[\n|。；]")
_OPENING = re.compile(
    r"(?:(?![-−+]\d)[^\w\"'‘“«《#@$€£(¿¡…]|@[\w.@-]+(?::| (?![a-z]))|#\w+ (?=#|[-:|] )|\w{1,12}\] "
    r"|\(\d\d?/\d?\d?\) |\d\d?/ |\d/\d (?=[A-Z])"  # a post's number in its thread
    r"|#?(?i:breaking(?: news)?|just in|update|watch|vid[eé]o|live(?: now)?|icymi|new|urgent|alerte?|direct)"
    r"(?: ?[:!]| [-–]))*"
)
# Tags, mentions or an outlet's name after the sentence.
_TAIL = re.compile(
    r" (?:(?:[#@]\w+ )+[#@]\w+|(?<=[.!?:\"”»)\d] )[#@]\w+|(?<=.{40})(?<=\w{5} )#\w+"
    r"|[-–—] [A-Z#@]\S*(?: \S+){0,2})$"
)
_ONE_WORD_HASHTAG = re.compile(r"#([A-Z][a-zà-ÿ]+|[A-Z]{2,7}|[a-zà-ÿ]{2,9})\b")
_RUN_ON = re.compile(r"(?<=.{30}): .*…$")  # a headline, and then as much of the article as fitted
_QUOTATION_MARK = re.compile('["“”«»]')
_WHOLLY_QUOTED = re.compile('["“«][^"“”«»]*["”»]')
_BRACKET = re.compile("[()（）《》「」]")
_GAP = re.compile(r"(?<=\S) {3,}|(?<=\S)  (?=[a-z]|\w+\s*$)")
_UNFINISHED = read_cues()[Cue.UNFINISHED]
_FUNCTION_WORDS = _UNFINISHED | read_cues()[Cue.BEFORE_VERB]
_VERBS_IN_S = {verb for verb in read_cues()[Cue.VERB_OR_NOUN] if verb.endswith("s")}
_FINAL_INITIALS = re.compile(r"\b[A-Z](?:\.[A-Z])+$")


def find_sentences(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each sentence that could be a title, and whether its author marked it as a headline.

    What the post quotes is left out, and so is a sentence that is cut short.
    """
    text = _clean(text if len(text) <= READ_LENGTH else text[:READ_LENGTH] + ELLIPSIS)
    if not text.isascii() and _HAN.search(text):
        for headline, tag in _WEIBO_MARKED.findall(text):
            if line := _trim((headline or tag).replace("#", "")):
                yield line, True
        text = _WEIBO_NOT_PROSE.sub("\n", text)
    marks = 0  # an odd number means that a quotation is open
    for part in _PAUSE.split(_STOP.sub("\\g<0>\n", text)):
        if len(part) > 1:
            is_in_quotation = marks % 2
            marks += len(_QUOTATION_MARK.findall(part))
            if not (is_in_quotation or marks % 2) and (line := _trim(part)):
                yield line, False


def _clean(text: str) -> str:
    text = resolve_escapes(text)
    if "@" in text:
        text = _CREDIT.sub("\n", _BORROWED.split(re.sub(REPOST_MARK, "", text), maxsplit=1)[0])
    if "**" in text or "__" in text or "](" in text:
        text = _MARKDOWN.sub(r"\1", text)
    if not (text.isascii() and text.isprintable()):
        text = _EMOJI.sub(" ", _UNSEEN.sub(" ", text))
    # A line is unfinished if it ends in a colon or a comma, or if a link stands in for some of its words.
    text = _LEAD_IN.sub(ELLIPSIS + "\n", text.replace("...", ELLIPSIS))
    if "/" in text or "www." in text or "htt" in text:
        # LINK is compiled only here, since that takes longer than importing the rest of this package.
        text = _WORD_AFTER_LINK.sub(ELLIPSIS, re.sub(LINK, "\x00", text)).replace("\x00", "\n")
    return text


def _trim(part: str) -> str:
    """Return the sentence without what stands around it, or "" if it is not whole."""
    words = _cut_bare_tags(part).split()
    # A leading handle is the addressee, unless a headline's verb follows: "@Acme Recalls Toasters".
    is_subject = len(words) > 1 and words[0][0] == "@" and words[1].lower() in _VERBS_IN_S
    line = " ".join(words) if is_subject else _OPENING.sub("", " ".join(words), count=1)
    if ELLIPSIS in line and ELLIPSIS in (line := _RUN_ON.sub("", line)):
        return ""
    line = _strip_end(line)
    if tail := _TAIL.search(line, len(line) // 3):
        line = _strip_end(line[: tail.start()])
    if "#" in line:
        line = _ONE_WORD_HASHTAG.sub(r"\1", line)
    is_unfinished = line.rpartition(" ")[2].lower() in _UNFINISHED or len(_BRACKET.findall(line)) % 2
    return "" if is_unfinished or _WHOLLY_QUOTED.fullmatch(line) else line


def _cut_bare_tags(part: str) -> str:
    """Cut off the tags of a collector that removes links and # signs, which leaves a gap before them."""
    for gap in _GAP.finditer(part):
        head, tail = part[: gap.start()].lower().split(), part[gap.end() :].lower().split()
        if len(head) >= MIN_TITLE_WORDS and _FUNCTION_WORDS.isdisjoint([head[-1], *tail]):
            return part[: gap.start()]
    return part


def _strip_end(line: str) -> str:
    return _FINAL_INITIALS.sub(r"\g<0>.", line.rstrip(" .,:;-–—(/>=~，：、"))
