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
    for posts in (path, str(path), [path], week_rows(6)):
        pd.testing.assert_frame_equal(hottopic.detect(posts).assignments, expected)


def test_a_path_may_begin_at_the_home_folder(sunday, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_days(tmp_path / "posts.csv", 6)
    assert len(hottopic.detect("~/posts.csv").assignments) == len(sunday)


def test_names_of_files_are_not_taken_for_texts(tmp_path):
    name = str(write_days(tmp_path / "posts.csv", 6))
    with pytest.raises(hottopic.HottopicError, match="names of files"):
        hottopic.detect([name])
    assert len(hottopic.detect([name, "Nice lunch " * 100]).assignments) == 2


def test_a_list_of_texts_is_one_day_of_posts():
    texts = ["Ferry hits the harbour pier"] * 3 + ["Nice lunch", None]
    found = hottopic.detect(texts)
    assert found.assignments["rank"].fillna(0).tolist() == [1, 1, 1, 0, 0]
    assert (found.topics.posts.tolist(), found.skipped.index.tolist()) == ([3], [4])


@pytest.mark.parametrize("posts", [7, None, [1, 2], {"text": "hello"}])
def test_anything_else_is_refused_by_name(posts):
    with pytest.raises(hottopic.HottopicError, match="posts: give a DataFrame"):
        hottopic.detect(posts)


def test_a_whole_corpus_is_one_window_in_which_each_post_keeps_its_day():
    posts = pd.DataFrame(week_rows(0, 1, 2))
    found = hottopic.detect(posts, whole=True)
    assert found.topics["rank"].is_unique
    assert found.assignments.day.astype(str).tolist() == posts.created_at.str[:10].tolist()
    assert found.assignments.groupby("topic").day.nunique().max() == 3
    assert len(hottopic.detect(posts[["text"]], whole=True).topics)


def test_stories_are_counted_and_drawn_over_time():
    pytest.importorskip("matplotlib").use("agg")
    found = hottopic.detect(week_rows(0, 1, 2))
    counts = found.over_time(limit=3, every="D")
    stories = found.topics[found.topics.story_id.isin(found.topics.query("is_hot").story_id)]
    assert counts.sum().tolist() == stories.groupby("story_id").posts.sum().nlargest(3).tolist()
    assert [str(day.date()) for day in counts.index] == ["2025-03-10", "2025-03-11", "2025-03-12"]
    assert [name.get_text() for name in found.plot(limit=3).get_legend().get_texts()] == list(counts)


@pytest.mark.parametrize(
    ("posts", "arguments", "advice"),
    [
        ([{"text": "Fog"}], {}, "ReadOptions(day=...)"),
        ([{"created_at": "2025-03-10", "colour": "red"}], {}, 'ReadOptions(columns={"text": NAME})'),
        ([{"created_at": "01/02/2025", "text": "Fog"}], {}, "ReadOptions(is_day_first=True)"),
        (["Fog"], {"topics": 3}, "granularity="),
    ],
)
def test_an_error_names_arguments_rather_than_flags(posts, arguments, advice):
    with pytest.raises(hottopic.HottopicError) as raised:
        hottopic.detect(posts, **arguments)
    assert advice in str(raised.value)
    assert "--" not in str(raised.value)
