import json

import pytest
from typer.testing import CliRunner

from hottopic.cli.app import app
from hottopic.cluster import METHODS
from hottopic.errors import HottopicError

STORIES = {"ferry": "ferry harbour strike crew dock union", "comet": "comet telescope sky tail orbit dawn"}


@pytest.fixture
def evaluate(home, tmp_path):
    """Runs the command on two made-up stories of twelve posts, and one post without a label."""

    def run(*arguments, column="label", stories=STORIES):
        rows = [
            f"{' '.join(word for word in words.split() if word != left_out)},{label}"
            for label, words in stories.items()
            for left_out in words.split() * 2
        ]
        lines = [f"{number},2025-03-10T12:00:00Z,{row}" for number, row in enumerate([*rows, "🙂,"])]
        path = tmp_path / "labelled.csv"
        path.write_text("\n".join([f"id,created_at,text,{column}", *lines]), "utf-8")
        return CliRunner().invoke(app, ["evaluate", str(path), *arguments], catch_exceptions=False)

    return run


def test_every_method_is_scored_unless_some_are_named(evaluate):
    results = json.loads(evaluate("--topics", "2", "--json").stdout)
    assert [result["method"] for result in results] == list(METHODS)
    mdpc = results[1]
    assert [mdpc[name] for name in ("precision", "recall", "f", "accuracy", "nmi", "ami", "ari")] == [1] * 7
    assert [(topic["day"], topic["label"], topic["posts"], topic["f"]) for topic in mdpc["topics"]] == [
        ("2025-03-10", "comet", 12, 1),
        ("2025-03-10", "ferry", 12, 1),
    ]


def test_the_table_has_each_label_and_the_whole(evaluate):
    done = evaluate("--method", "kmeans,dpc", "--topics", "1", "--column", "label=story", column="story")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert "2025-03-10 ferry 12 kmeans 0.500 1.000 0.667" in lines
    assert lines[-2].startswith("kmeans 0.500 1.000 0.667 0.500 0.000 0.000 0.000")
    assert lines[-1].startswith("dpc")


def test_a_method_that_refuses_is_left_out_unless_it_was_named(evaluate):
    done = evaluate("--set", "cutoff=0.6", "--json")
    assert [result["method"] for result in json.loads(done.stdout)] == ["peaks", "mdpc", "dpc"]
    assert "Left out kmeans" in done.stderr
    with pytest.raises(HottopicError, match="kmeans has no parameter 'cutoff'"):
        evaluate("--set", "cutoff=0.6", "--method", "mdpc", "--method", "kmeans")


def test_a_file_without_labels_is_refused(evaluate):
    with pytest.raises(HottopicError, match="No post has a label"):
        evaluate("--method", "mdpc", stories={"": STORIES["ferry"]})
    with pytest.raises(HottopicError, match="label"):
        evaluate("--method", "mdpc", column="story")


@pytest.mark.parametrize(
    "written",
    [
        "ID;Topic\n" + "".join(f"{number};{0 if number < 18 else -1}\n" for number in reversed(range(25))),
        "Document,Topic\n" + "".join(f"text,{0 if number < 18 else ''}\n" for number in range(25)),
    ],
)
def test_another_tools_assignments_are_scored_beside_ours(evaluate, tmp_path, written):
    (tmp_path / "rival.csv").write_text(written)
    ours, theirs = json.loads(evaluate("--assignments", "rival.csv", "--json").stdout)
    assert (ours["method"], theirs["method"], theirs["seconds"]) == ("peaks", "rival", None)
    assert [(topic["label"], topic["f"]) for topic in theirs["topics"]] == [("comet", 0.4), ("ferry", 0.8)]
    assert "rival" in evaluate("--assignments", "rival.csv").stdout


def test_assignments_that_fit_no_posts_are_refused(evaluate, tmp_path):
    (tmp_path / "rival.csv").write_text("topic\n1\n2\n")
    with pytest.raises(HottopicError, match="2 rows for 25 posts"):
        evaluate("--assignments", "rival.csv")
