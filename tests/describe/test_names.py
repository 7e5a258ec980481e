import pytest

from tests.describing import describe, describe_day

OTHERS = [f"nothing much number{number}" for number in range(20)]


def name_of(*posts, others=OTHERS):
    return describe(list(posts), others=others)[0]["name"]


@pytest.mark.parametrize(
    ("name", "posts"),
    [
        (
            "Presidential debate",
            [
                "Watching the presidential debate with a stiff drink",
                "Nobody won the presidential debate",
                "That debate was hard to sit through",
                "Five lessons from the presidential debate",
            ],
        ),
        (
            "Day of the Otter",
            [
                "We mark the Day of the Otter at the harbour",
                "#DayOfTheOtter is here",
                "It is #DayoftheOtter again",
                "Cake for the Day of the Otter",
            ],
        ),
        ("Bus Strike", ["Late again #BusStrike", "#BusStrike walk", "Hooray #BusStrike"]),
        ("#SaveMillLane", ["Signed #SaveMillLane", "#SaveMillLane rally", "Hooray #SaveMillLane"]),
        ("Storm Willa", ["STORM WILLA IS HERE", "Damage from Storm Willa", "I slept through Storm Willa"]),
        (
            "Ada Quill",
            ["so ada quill won", "Ada Quill!", "Ada Quill: a profile", "yes ada quill did", "Ada Quill, 90"],
        ),
        ("Hours on hold", ["Two hours on hold", "On hold for an hour", "Still on hold, an hour in"]),
        ("Ruritania, Salt Tax", ["Ruritania Waives Salt Tax"] * 3),
        ("Harbour Board, Night Ferries", ["Harbour Board Bans Night Ferries"] * 3),
        ("Ada Quill", ["Ada Quill reportedly resigns"] * 3),
        ("Not guilty", ["Found not guilty", "The jury: not guilty", "So he is not guilty"]),
        ("171,000 jobs", ["We added 171,000 jobs", "171,000 jobs, wow", "Only 171,000 jobs?"]),
        (
            "COVID-19 vaccine",
            ["A COVID-19 vaccine", "Had my COVID-19 vaccine", "Is the COVID-19 vaccine free"],
        ),
        ("iPhone recall", ["An iPhone recall!", "About the iPhone recall", "Is the iPhone recall real"]),
        (
            "Grève des cheminots",
            [
                "La grève des cheminots continue",
                "Encore une grève des cheminots",
                "Je soutiens la grève des cheminots",
            ],
        ),
        ("Мост в Заречье", ["Мост в Заречье закрыли", "Рухнул мост в Заречье", "Мост в Заречье, фото"]),
        ("国际博物馆日", ["今天是国际博物馆日", "国际博物馆日，去看展览", "一起过国际博物馆日吧"]),
        ("不让熊猫上班的园长道歉", [f"#不让熊猫上班的园长道歉#{end}" for end in ("活该", "哈哈", "支持")]),
        ("지하철 파업", ["지하철 파업으로 지각", "오늘 지하철 파업이 시작", "또 지하철 파업을"]),
    ],
)
def test_a_name_is_the_shared_phrase_as_people_write_it(name, posts):
    assert name_of(*posts) == name


def test_a_much_reposted_slogan_does_not_name_what_many_say_in_their_own_words():
    ends = ["opens at nine", "has long queues", "needs volunteers", "moved", "is shut", "was quick", "smells"]
    slogan = ["RT @party: Brighter Futures Together at the polling station"] * 12
    assert (
        name_of(*slogan, *(f"The polling station {end}" for end in ends), others=OTHERS * 3)
        == "Polling station"
    )


def test_one_busy_account_does_not_name_a_topic():
    adverts = [{"text": f"Cheap Taxi Deals in the bus strike, code{n}", "author": "cabs"} for n in range(9)]
    ends = ["made me late", "is fair", "goes on", "hurts shops", "ends soon", "is a shambles", "again"]
    assert name_of(*adverts, *(f"The bus strike {end}" for end in ends), others=OTHERS * 3) == "Bus strike"


def test_neither_a_handle_nor_the_search_word_is_a_name():
    posts = [
        f"@AcmeAir Acme, {end}" for end in ("my lost luggage?", "lost luggage again", "about lost luggage")
    ]
    assert name_of(*posts, others=[f"Acme {other}" for other in OTHERS]) == "Lost luggage"


def test_topics_with_the_same_phrase_get_different_names():
    first, second = describe(
        ["The cup final!", "What a cup final", "A cup final at last"],
        ["Tickets for the cup final", "The cup final: no tickets", "My cup final, their tickets"],
        others=OTHERS,
    )
    assert first["name"] == "Cup final"
    assert {"cup", "final", "tickets"} <= set(second["name"].lower().replace(",", "").split())


def test_a_side_is_named_by_what_tells_it_from_its_topic():
    queue = [f"Harbour Bridge: the tunnel queue {end}" for end in ("is long", "grows", "is stuck", "again")]
    ferries = [f"Harbour Bridge: free ferries {end}" for end in ("at six", "for cyclists", "are cold", "now")]
    ranking = describe_day([["Otter pups born"] * 3, (queue, ferries)], OTHERS)
    assert ranking.topics["name"][1].as_py() == "Harbour Bridge"
    assert ranking.sides["name"].to_pylist() == ["Tunnel queue", "Free ferries"]
    assert [set(words[:2]) for words in ranking.sides["keywords"].to_pylist()] == [
        {"tunnel", "queue"},
        {"free", "ferries"},
    ]


def test_a_topic_with_no_words_to_show_is_untitled():
    assert [topic["name"] for topic in describe(["@ann"], ["@bob"])] == ["Untitled", "Untitled (2)"]


def test_a_word_that_was_cut_short_is_in_no_name():
    assert name_of(*["RT @zoo: News of the Harbour Aquari…"] * 3) in ("Harbour", "News of the Harbour")


def test_one_number_of_many_is_in_no_name():
    waits = [
        (45, "already"),
        (45, "sadly"),
        (45, "tonight"),
        *((n, "in all") for n in (10, 20, 25, 30, 50, 90)),
    ]
    assert "45" not in name_of(*(f"{minutes} minutes {end}" for minutes, end in waits))
