import pytest

from hottopic.describe import groups
from tests.describing import describe

OTHERS = [f"nothing much number{number}" for number in range(40)]
NEWS = "The council closes Mill Lane library"
OPINIONS = [
    "The heartless council closes Mill Lane library to fund vanity projects",
    "Sensible budgeting: the council closes Mill Lane library, which stood empty",
    "Shame on the philistine council that closes Mill Lane library",
    "Ratepayers cheer as the thrifty council finally closes Mill Lane library",
    "Children weep while a cruel council closes Mill Lane library",
    "Another council blunder closes our beloved historic Mill Lane library",
]


def title_of(*posts):
    topic = describe(list(posts), others=OTHERS)[0]
    assert topic["title_post"] is not None or topic["title"] == topic["name"]
    return topic["title"], topic["title_post"]


def test_a_debate_is_titled_by_what_all_sides_say():
    assert title_of(*OPINIONS, NEWS) == (NEWS, 6)


def test_a_debate_with_no_neutral_sentence_is_titled_by_its_name():
    assert title_of(*OPINIONS)[1] is None


def test_one_bill_does_not_stand_for_assorted_bills():
    bills = ["Clean Rivers", "Rural Broadband", "Fair Rents", "Safe Schools", "Small Farms", "Night Trains"]
    assert title_of(*(f"Lawmakers introduced the {bill} bill" for bill in bills))[1] is None


def test_a_thank_you_does_not_stand_for_complaints():
    ends = ["again", "for hours", "with no word", "in the snow", "yet again", "until midnight"]
    complaints = [f"Flight delayed at the gate {end}" for end in ends]
    title, _ = title_of("Thank you for the lovely flight, gate staff were never delayed", *complaints)
    assert title.startswith("Flight delayed at the gate")


def test_the_title_quotes_the_first_author_and_no_repost_or_later_copy():
    assert title_of(f"RT @ann: {NEWS}", NEWS, NEWS, f"RT @ann: {NEWS}") == (NEWS, 1)


@pytest.mark.parametrize(
    "post",
    [
        f"RT @ann: Well QT @bo {NEWS}",
        {"text": NEWS, "repost_of": "elsewhere"},
        f"Well QT @ann {NEWS}",
        f"“{NEWS}”",
        f"{NEWS} and the…",
        f"{NEWS} " + "despite the council library " * 6,
        f"{NEWS}?",
        f"But {NEWS.lower()}",
        "The fucking council closes Mill Lane library",
        "Council library $MILL closes",
        "@council @MillLane #library #closes",
    ],
)
def test_what_is_no_whole_statement_of_its_author_is_no_title(post):
    assert title_of(post, post, post)[1] is None


def test_reposts_stand_in_for_a_missing_original_only_if_they_are_most_of_the_topic():
    repost = f"RT @ann: {NEWS}"
    assert title_of(repost, repost, repost) == (NEWS, 0)
    assert title_of(*OPINIONS, repost, repost)[1] is None


def test_an_opinion_is_the_title_only_of_a_topic_of_its_copies():
    opinion = "We should thank the council that closes Mill Lane library"
    assert title_of(opinion, opinion, opinion) == (opinion, 0)
    assert title_of(*OPINIONS, opinion, opinion)[1] is None


def test_a_rumour_is_no_title_for_its_denials():
    rumour, denial = "Mayor Quill has resigned over the lido", "Mayor Quill has not resigned over the lido"
    assert title_of(rumour, *[denial] * 20)[0] == denial
    varied = [f"{denial}, says {source}" for source in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")]
    assert title_of(rumour, *varied)[0] != rumour


def test_one_post_s_figure_or_shout_is_no_title():
    ends = ["forever", "again", "all morning", "since dawn", "with no answer", "once more"]
    waits = [f"Stuck on hold for hours with the helpline {end}" for end in ends]
    for odd in ("Stuck on hold for 5 hours with the helpline", "Stuck on HOLD for HOURS with the helpline"):
        assert title_of(odd, *waits)[0] != odd


def test_numbers_stay_whole():
    sentence = "Employers added 171,000 jobs as unemployment rose to 7.9%"
    assert title_of(sentence, sentence) == (sentence, 0)


def test_two_topics_do_not_share_a_title():
    first, second = describe([NEWS] * 3, [NEWS] * 2, others=OTHERS)
    assert (first["title"], second["title"], second["title_post"]) == (NEWS, second["name"], None)


def test_far_down_the_ranking_the_name_is_the_title(monkeypatch):
    monkeypatch.setattr(groups, "TITLED_TOPICS", 1)
    first, second = describe([NEWS] * 3, ["Three otter pups were born at the zoo"] * 2, others=OTHERS)
    assert (first["title"], second["title"]) == (NEWS, second["name"])
    assert "otter pups" in second["name"]
