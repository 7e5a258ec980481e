"""Each recipe in the docs runs as it is written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from tests.made_up import write_days

RECIPES = (Path(__file__).parent.parent / "docs" / "recipes.md").read_text()


def follow(heading):
    """Runs the recipe's blocks in order, and returns what they print."""
    section = RECIPES.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    printed = ""
    for language, block in re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL):
        if language == "toml":
            Path("hottopic.toml").write_text(block)
            continue
        shell = [
            "bash",
            "-e",
            "-o",
            "pipefail",
            "-c",
            f'hottopic() {{ "$PYTHON" -m hottopic "$@"; }}\n{block}',
        ]
        command = shell if language == "sh" else [sys.executable, "-c", block]
        done = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"PYTHON": sys.executable}
        )
        assert done.returncode == 0, done.stderr
        printed += done.stdout
    return printed


@pytest.mark.usefixtures("database", "prefect_server")
def test_a_newsrooms_morning():
    write_days("posts.csv", 5, 6)
    printed = follow("A newsroom's morning")
    assert re.search(r"(?s)Story \d+ in desk: [^\n]*Bridge.*It took off at.*Best rank.*Bridge", printed)
    assert "Harbour Bridge" in Path("morning.html").read_text()


@pytest.mark.usefixtures("database", "prefect_server")
def test_watching_a_brand():
    posts = pd.read_csv(write_days("mentions.csv", 3, 4, 5, 6))
    is_negative = posts["text"].str.contains("Bridge")
    posts.assign(sentiment=is_negative.map({True: "negative", False: "neutral"})).to_csv(
        "mentions.csv", index=False
    )
    printed = follow("Watching a brand")
    assert "times their usual rate" in printed and "town_gazette" not in printed
    assert re.search(
        "Harbour Bridge.*(all|mostly) negative",
        str(list(openpyxl.load_workbook("week.xlsx")["Stories"].values)),
    )
    assert "Only posts with sentiment = negative" in Path("complaints.html").read_text()


@pytest.mark.slow
def test_a_research_corpus(home):
    write_days("corpus.csv", 5, 6)
    assert re.search(r"(?s)2025-03-15 +2025-03-16.*Bridge", follow("A research corpus"))
