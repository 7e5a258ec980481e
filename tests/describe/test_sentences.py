import pytest

from hottopic.describe.sentences import find_sentences


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("BREAKING: Otters &amp; seals escape https://a.test/1", ["Otters & seals escape"]),
        (
            "Dr. Lee of the U.S. Navy spoke. Nobody came! 🎉",
            ["Dr. Lee of the U.S. Navy spoke", "Nobody came!"],
        ),
        ("@ann @bob The #bridge is closed #traffic #news", ["The bridge is closed"]),
        ("Bridge closes for repairs - Harbour Times", ["Bridge closes for repairs"]),
        ("Find the new timetable at https://a.test", []),
        (
            "Millstone bridge closes for repairs: The council said on Mo...",
            ["Millstone bridge closes for repairs"],
        ),
        ("The council said that the bridge and…", []),
        ("“We were lucky. Nobody was hurt.”", []),
        ("【#大熊猫出生#了一对】今天很好[心]。O网页链接", ["大熊猫出生了一对", "今天很好"]),
        ("https://a.test/1", []),
        ("RT @zoo: Otters escape QT @ann Nonsense", ["Otters escape"]),
        ("Otters escape from the zoo   wildlife OtterNews", ["Otters escape from the zoo"]),
        ("Otters escape from the   zoo", ["Otters escape from the zoo"]),
        ("Five hungry otters escape   and swim to sea", ["Five hungry otters escape and swim to sea"]),
        ("Otters -LRB- five -RRB- escape", ["Otters ( five ) escape"]),
        ("1/3 of voters have voted", ["1/3 of voters have voted"]),
        ("1/3 Voters have voted", ["Voters have voted"]),
        ("24/7 Ferries start today", ["24/7 Ferries start today"]),
        ("-15 degrees at the harbour", ["-15 degrees at the harbour"]),
        ("@Acme Recalls Two Million Toasters", ["@Acme Recalls Two Million Toasters"]),
        ("The court struck down Prop. 8 in the U.S.", ["The court struck down Prop. 8 in the U.S."]),
        ("Retweeted City News (@citynews): Otters escape", []),
        ("Good news QT @zoo Otters escape", ["Good news"]),
        ("好消息//@动物园:大熊猫出生了", ["好消息"]),
        (
            "Tolls rise by 171,000 or 3.5%. Sen. Lee objects",
            ["Tolls rise by 171,000 or 3.5%", "Sen. Lee objects"],
        ),
        ("Of all the otters:\n• half are asleep", ["half are asleep"]),
        ("Tickets from https://a.test/1 are sold out", []),
        ("(1/2) **Мост [закрыт](https://a.test/1) на ремонт**", ["Мост закрыт на ремонт"]),
        ("'Otter' sequel announced", ["'Otter' sequel announced"]),
        ("Otters escape. " + "They ran far " * 40, ["Otters escape"]),
    ],
)
def test_a_post_gives_clean_sentences(text, lines):
    assert [line for line, _ in find_sentences(text)] == lines
