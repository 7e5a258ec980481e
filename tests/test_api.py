import pandas as pd
import pytest

import hottopic
from tests.made_up import week_rows, write_days


@pytest.fixture
def sunday():
    return pd.DataFrame(week_rows(6))


def test_assignments_line_up_with_the_frame(sunday):
    posts = pd.concat([sunday, sunday.head(1)], ignore_index=True).sample(frac=1, random_state=0)
    posts.loc[5, "created_at"] = "soon"
    found = hottopic.detect(posts)

    assert found.assignments.index.equals(posts.index)
    assert found.skipped.index.tolist() == [5]
    assert found.assignments.drop(5).id.tolist() == posts.drop(5).id.tolist()
    otters = found.assignments.topic[posts.text.str.contains("otter pups").to_numpy()].mode()[0]
    topic = found.topics.set_index("topic").loc[otters]
    assert "otter" in topic.keywords
    assert topic.posts == (found.assignments.drop_duplicates("id").topic == otters).sum()
    assert set(topic.examples) <= set(posts.text)


def test_muted_words_keep_their_posts_out_of_every_topic(sunday):
    found = hottopic.detect(sunday, muted_words=["Otter"])
    assert found.assignments.topic[sunday.text.str.contains("otter")].isna().all()


def test_no_posts_give_no_topics(sunday):
    found = hottopic.detect(sunday.head(0))
    assert found.topics.empty
    assert "title" in found.topics


def test_a_bad_argument_is_named(sunday):
    with pytest.raises(hottopic.HottopicError, match="no method 'magic'"):
        hottopic.detect(sunday, method="magic")


def test_a_path_and_a_list_of_dicts_give_what_the_frame_gives(sunday, tmp_path):
    expected = hottopic.detect(sunday).assignments
    path = write_days(tmp_path / "posts.csv", 6)
    for posts in (path, str(path), week_rows(6)):
        pd.testing.assert_frame_equal(hottopic.detect(posts).assignments, expected)


def test_a_list_of_texts_is_one_day_of_posts():
    texts = ["Ferry hits the harbour pier"] * 3 + ["Nice lunch", None]
    found = hottopic.detect(texts)
    assert found.assignments["rank"].fillna(0).tolist() == [1, 1, 1, 0, 0]
    assert (found.topics.posts.tolist(), found.skipped.index.tolist()) == ([3], [4])


@pytest.mark.parametrize("posts", [7, None, [1, 2], {"text": "hello"}])
def test_anything_else_is_refused_by_name(posts):
    with pytest.raises(hottopic.HottopicError, match="posts: give a DataFrame"):
        hottopic.detect(posts)
