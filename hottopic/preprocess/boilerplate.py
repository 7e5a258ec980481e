"""Wording that an app or an account puts around many different posts.

Such wording stands at the start or the end of a post. So does a headline that people repost with a comment,
and that is content. A repeated phrase is therefore dropped only with one more sign of what it is:

- frame: the same opening and the same ending stand around different middles;
- trailer: it follows the post's link;
- site wording: its posts link to different pages of one site, so it is not about any one page;
- signature: an account ends most of its posts with it;
- share wording: it is rich in words such as "via", "download" and "app" (share_words.txt).
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hottopic.matrices.groups import count_distinct, number_keys, pair_keys
from hottopic.matrices.threads import run_together
from hottopic.preprocess.edge_phrases import FEWEST_TEXTS, Numbers, Phrases, Texts
from hottopic.preprocess.sequences import Days, Sequences, list_places

OWN_WORDS = 2  # that a text must have besides the wording
BARE_SHARE = 0.1  # a phrase that more of its texts have alone is a message, not wording around one
MOST = 0.5
FRAME_WORDS = 5  # in the opening and the ending together
VARIED_SHARE = 0.75  # of a phrase's texts must differ: in their links, or at both ends of a frame's middle
VARIED_ENOUGH = 15  # different words, however many middles there are
TRAILER_WORDS = SIGNATURE_WORDS = 3
SITE_WORDS = 4  # of which a share word counts as three
MESSAGE_WORDS = 10
WORDS_PER_SHARE_WORD = 4  # at most, in share wording
_FIRST_LINK = r"(?P<link>https?://(?P<site>[^/\s]+)/[^\s?#]*(?:\?v=[\w-]+)?)"
# Links that differ even between posts about one thing: shortened ones, pictures, and quoted posts.
_NO_PAGE = (
    r"^https?://(?:t\.co|t\.cn|\w+\.ly|\w+\.gl|dlvr\.it|ift\.tt|fb\.me|is\.gd|tinyurl\.com|lnkd\.in|trib\.al)/"
    r"|twimg\.com/|\.(?:jpe?g|png|gif|webp|mp4)$|/(?:status|statuses|post)/|/@[\w.]+/\d+$"
)


class _Edge(NamedTuple):
    """The longest fixed phrase at one edge of each text. All are 0 for a text that has none."""

    lengths: Numbers  # in tokens
    words: Numbers  # with mentions
    share_words: Numbers
    numbers: Numbers  # the same for the same phrase
    dropped: Numbers  # tokens that are boilerplate whatever stands at the other edge


def drop_boilerplate(
    posts: Sequences, days: Days, written: pa.ChunkedArray, authors: pa.ChunkedArray
) -> Sequences:
    """Drop from each post the opening and the ending that are an app's or an account's fixed wording.

    Parameters
    ----------
    posts : each post's words.
    days : each post's day.
    written : each post's text, for its links.
    authors : each post's author, or null.
    """
    if np.count_nonzero(posts.lengths) < FEWEST_TEXTS:
        return posts
    texts = Texts(posts)
    opening, ending, signatures = run_together(
        lambda: _read_edge(texts, written, at_end=False),
        lambda: _read_edge(texts, written, at_end=True),
        lambda: _measure_signatures(texts, days, authors),
        values=len(posts.tokens),
    )
    is_framed = _find_frames(texts, opening, ending)
    at_start, at_end = (np.where(is_framed, edge.lengths, edge.dropped) for edge in (opening, ending))
    at_start = at_start[texts.text_of_post]
    at_end = np.maximum(at_end, signatures)[texts.text_of_post]

    is_kept = np.ones(len(posts.tokens), bool)
    is_kept[list_places(texts.start_of_post, at_start)] = False
    is_kept[list_places(posts.offsets[1:] - at_end, at_end)] = False
    return posts.filter(is_kept)


def _read_edge(texts: Texts, written: pa.ChunkedArray, at_end: bool) -> _Edge:
    edge = _Edge(*np.zeros((5, len(texts)), np.intp))
    for phrases in texts.grow_phrases(at_end):
        # Fixed wording goes on in one way. Only its first two words may also begin other things.
        goes_on = phrases.sharers >= MOST * phrases.sharers_of_shorter
        is_early = phrases.words - texts.kinds.sizes[phrases.innermost] < 2
        words = phrases.words + phrases.mentions
        is_fixed = (goes_on | is_early) & (words + phrases.share_words > 0) & _is_around_more(phrases, texts)
        chosen = phrases.texts[is_fixed]
        edge.lengths[chosen], edge.words[chosen] = phrases.length, words[is_fixed]
        edge.share_words[chosen] = phrases.share_words[is_fixed]
        edge.numbers[chosen] = phrases.length * len(texts) + phrases.numbers[is_fixed]

        is_trailer = at_end & texts.kinds.is_link[phrases.innermost] & (phrases.words >= TRAILER_WORDS)
        edge.dropped[phrases.texts[is_fixed & (is_trailer | _is_share_wording(phrases))]] = phrases.length
    edge = edge._replace(numbers=number_keys(edge.numbers))
    return edge._replace(
        dropped=np.where(_find_site_wording(texts, edge, written), edge.lengths, edge.dropped)
    )


def _is_around_more(phrases: Phrases, texts: Texts) -> NDArray[np.bool_]:
    """Tell whether nearly all texts with the phrase say something else too."""
    is_bare = texts.words[phrases.texts] - phrases.words < OWN_WORDS
    return np.bincount(phrases.numbers, is_bare)[phrases.numbers] <= BARE_SHARE * phrases.sharers


def _is_share_wording(phrases: Phrases) -> NDArray[np.bool_]:
    is_rich = (phrases.share_words >= 2) & (phrases.words <= WORDS_PER_SHARE_WORD * phrases.share_words)
    is_credit = (phrases.words == 1) & (phrases.share_words == 1) & (phrases.mentions > 0)  # via @name
    is_hashtag = (phrases.words == 0) & (phrases.share_words > 0)  # #NowPlaying
    return is_rich | is_credit | is_hashtag


def _find_site_wording(texts: Texts, edge: _Edge, written: pa.ChunkedArray) -> NDArray[np.bool_]:
    """Tell which texts have a phrase at this edge that comes with links to different pages of one site."""
    chosen = np.flatnonzero(edge.words + 2 * edge.share_words >= SITE_WORDS)
    pages, sites = pc.extract_regex(
        written.take(texts.first_posts[chosen]).combine_chunks(), _FIRST_LINK
    ).flatten()
    has_link = pc.invert(pc.match_substring_regex(pages, _NO_PAGE)).fill_null(False).to_numpy(False)
    sites, pages = (part.filter(has_link).dictionary_encode().indices.to_numpy() for part in (sites, pages))
    chosen = chosen[has_link]
    groups = number_keys(pair_keys(edge.numbers[chosen], sites))
    different = count_distinct(groups, pages, len(groups))[groups]
    sharers = np.bincount(edge.numbers)[edge.numbers[chosen]]
    is_found = np.zeros(len(texts), bool)
    is_found[chosen] = different >= np.maximum(VARIED_SHARE * sharers, FEWEST_TEXTS)
    return is_found


def _find_frames(texts: Texts, opening: _Edge, ending: _Edge) -> NDArray[np.bool_]:
    """Tell which texts have an opening and an ending that go together, around middles that differ."""
    firsts, lasts = texts.starts + opening.lengths, texts.ends - ending.lengths - 1  # of the middles
    words = opening.words + ending.words
    is_framed = (opening.lengths > 0) & (ending.lengths > 0) & (words >= FRAME_WORDS)
    is_framed &= (firsts <= lasts) & (texts.words - words >= OWN_WORDS)

    chosen = np.flatnonzero(is_framed)
    frames = number_keys(pair_keys(opening.numbers[chosen], ending.numbers[chosen]))
    sharers = np.bincount(frames)[frames]
    of_rarer_side = np.minimum(
        *(np.bincount(side.numbers)[side.numbers[chosen]] for side in (opening, ending))
    )
    is_frame = (sharers >= FEWEST_TEXTS) & (sharers >= MOST * of_rarer_side)
    for places in (firsts, lasts):
        different = count_distinct(frames, texts.tokens[places[chosen]], len(frames))[frames]
        is_frame &= different >= np.minimum(VARIED_SHARE * sharers, VARIED_ENOUGH)
    is_framed[chosen] = is_frame
    return is_framed


def _measure_signatures(texts: Texts, days: Days, authors: pa.ChunkedArray) -> Numbers:
    """Return the length of the phrase at the end of each text with which its author ends most texts."""
    names = (
        authors.take(texts.first_posts).combine_chunks().dictionary_encode().indices.fill_null(-1).to_numpy()
    )
    is_signable = (names >= 0) & (texts.ends > texts.starts)
    accounts = np.where(is_signable, number_keys(pair_keys(days[texts.first_posts], names)), -1)
    texts_of_account = np.bincount(accounts + 1)[accounts + 1]
    lengths = np.zeros(len(texts), np.intp)
    for phrases in texts.grow_phrases(True, np.where(texts_of_account >= FEWEST_TEXTS, accounts, -1)):
        is_habit = phrases.sharers >= MOST * texts_of_account[phrases.texts]
        is_long = (phrases.words >= SIGNATURE_WORDS) | (phrases.mentions > 0)
        is_signature = is_habit & is_long & _is_around_more(phrases, texts)
        lengths[phrases.texts[is_signature]] = phrases.length
        # A long phrase that is most of its texts is a message, which the account posts again and again.
        all_words = np.bincount(phrases.numbers, texts.words[phrases.texts])[phrases.numbers]
        is_most = phrases.words * phrases.sharers > MOST * all_words
        lengths[phrases.texts[is_habit & is_most & (phrases.words >= MESSAGE_WORDS)]] = 0
    return lengths
