from pathlib import Path

import pytest

from hottopic.cli.commands.detect import detect
from hottopic.errors import HottopicError

ROWS = "id,created_at,text\n=1+1,2025-03-10 10:00,Fog\n-5,2025-03-10 11:00,Rain\n"


@pytest.fixture
def posts(home):
    Path("inbox").mkdir()
    Path("inbox/posts.csv").write_text(ROWS)
    Path("link.csv").symlink_to("inbox/posts.csv")
    return Path("inbox/posts.csv")


@pytest.mark.parametrize("given", ["inbox/posts.csv", "link.csv", "inbox"])
def test_the_input_is_never_overwritten(posts, given):
    with pytest.raises(HottopicError, match="among the files to read"):
        detect([Path(given)], assignments=posts)
    assert posts.read_text() == ROWS


def test_an_id_does_not_become_a_formula(posts):
    detect([posts], assignments=Path("out.csv"))
    assert Path("out.csv").read_text().splitlines() == [
        "id,day,topic,rank,side",
        """"'=1+1",2025-03-10,,,""",
        '"-5",2025-03-10,,,',
    ]
