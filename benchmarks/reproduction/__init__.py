"""The papers' experiments, and how their results reach docs/papers.md."""

import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

PAGE = Path(__file__).parents[2] / "docs" / "papers.md"


def publish_table(name: str, rows: Mapping[str, Mapping[str, float | str]]) -> None:
    """Print a table, and put it in place of the one that follows `<!-- name -->` on the page."""
    frame = pd.DataFrame.from_dict(dict(rows), orient="index").fillna("")
    cells = frame.map(lambda cell: f"{cell:.3f}" if isinstance(cell, float) else cell)
    lines = [["method", *cells], ["---", *["---:"] * cells.shape[1]], *cells.itertuples()]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    print(table, flush=True)
    marker = f"<!-- {name} -->\n"
    PAGE.write_text(re.sub(rf"{marker}(\|.*\n)*", marker + table, PAGE.read_text("utf-8")), "utf-8")


def start_plot(panels: int) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    axes = list(figure.subplots(1, panels))
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.2)
    return figure, axes


def publish_plot(name: str, figure: Figure) -> None:
    figure.savefig(PAGE.parent / "images" / f"{name}.png", dpi=100)
