import pyarrow as pa
import pytest

from hottopic.rank.soliciting import find_soliciting
from tests.talk import COMET, FERRY, STRIKE, find_topics, topic_of, write

PLUGS = [
    "Meet the founders of Zorbchain at our Lisbon office",
    "Quibblecoin makes paying suppliers painless",
    "Read why analysts adore the Fennwick marketplace",
]


@pytest.mark.parametrize(
    "text",
    [
        "GIVEAWAY! Follow us and tag two friends",
        "1. FOLLOW\n2. like and RETWEET\n3. leave your wallet address",
        "Summer sale, 20% off with code SUN",
        "Airdrop and bounty for early backers",
        "Sorteo de entradas: síguenos y etiqueta a un amigo",
        "关注并转发，抽奖送手机",
        "Розыгрыш билетов! Подпишись на канал",
    ],
)
def test_an_offer_with_a_call_to_action_solicits(text):
    assert find_soliciting(pa.chunked_array([["plain news", text, None]])).tolist() == [False, True, False]


@pytest.mark.parametrize(
    "text",
    [
        "RT @mayor: This budget is a tax giveaway to the rich",
        "The airdrop of aid reached the valley, following two days of delay",
        "Bankers' bonuses rose again",
        "Join me at tonight's town hall, and register to vote",
        "Sorteo de la Champions: el Madrid jugará en Milán",
    ],
)
def test_news_and_invitations_do_not_solicit(text):
    assert not find_soliciting(pa.chunked_array([[text]])).any()


def test_a_giveaway_in_peoples_own_words_is_marked_and_ranks_below_every_hot_topic():
    entries = write("entry", 400, STRIKE, suffix=" #giveaway", hours=(9, 10))
    topics = find_topics(*entries, *write("ferry", 25, FERRY), *write("chatter", 300))
    ferry, giveaway = topic_of("ferry", topics), topic_of("entry", topics)
    assert (ferry["rank"], ferry["is_hot"], ferry["is_promotion"]) == (1, True, False)
    assert (giveaway["is_promotion"], giveaway["is_hot"]) == (True, False)


@pytest.mark.parametrize("is_ring", [True, False])
def test_reposts_are_a_promotion_only_if_the_same_accounts_repost_text_after_text(is_ring):
    reposts = [
        post | ({"author": f"account{number}"} if is_ring else {})
        for plug, text in enumerate(PLUGS)
        for number, post in enumerate(write(f"plug{plug}", 150, text=text, repost_of=str(plug)))
    ]
    topics = find_topics(*reposts, *write("comet", 30, COMET), *write("chatter", 300))
    plugs = [topic_of(f"plug{plug}", topics) for plug in range(3)]
    assert [(topic["is_promotion"], topic["is_hot"]) for topic in plugs] == [(is_ring, not is_ring)] * 3
    assert not topic_of("comet", topics)["is_promotion"]
