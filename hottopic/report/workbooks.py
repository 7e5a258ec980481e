"""Tables as an Excel workbook, with charts that Excel draws itself."""

import io
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from hottopic.report.content import CHARTED
from hottopic.report.post_text import flatten
from hottopic.report.tables import Table

WIDTHS = (11, 60)  # of a column, in characters: the least and the most
MAX_CELL_LENGTH = 32_767  # Excel's limit
NUMBER_FORMATS = {int: "#,##0", float: "0.0", date: "yyyy-mm-dd", datetime: "hh:mm"}
NUMBER_FORMATS_BY_ENDING = {"share": "0.0%", "_id": "0"}

Course = tuple[str, Sequence[int | None]]  # the name of a topic or a story, and its posts over time


class Sheet(NamedTuple):
    name: str
    table: Table
    charted: Sequence[int] = ()  # the columns to draw as lines over the first one

    @classmethod
    def of_posts(
        cls, unit: str, times: Sequence[date], totals: Sequence[int | None], listed: Sequence[Course]
    ) -> "Sheet":
        """Return the posts by hour or day, with a chart of the leading topics or stories, or else of all."""
        header = [unit, "all posts", *(name for name, _ in listed)]
        rows = list(zip(times, totals, *(posts for _, posts in listed), strict=True))
        return cls(f"Posts by {unit}", Table(header, rows), range(2, 2 + len(listed[:CHARTED])) or [1])

    @classmethod
    def about(cls, *lines: str) -> "Sheet":
        return cls("About", Table(["about"], [[line] for line in lines]))


def write_workbook(sheets: Sequence[Sheet]) -> bytes:
    file = io.BytesIO()
    # Times are local already, and Excel has no zones.
    with Workbook(file, {"in_memory": True, "remove_timezone": True, "nan_inf_to_errors": True}) as book:
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            for column in range(len(sheet.table.header)):
                _write_column(book, page, sheet.table, column)
            page.freeze_panes(1, 0)
            if sheet.charted:
                page.insert_chart(len(sheet.table.rows) + 2, 0, _draw_chart(book, sheet))
    return file.getvalue()


def _write_column(book: Workbook, page: Any, table: Table, column: int) -> None:
    name, values = flatten(table.header[column]), [row[column] for row in table.rows]
    kind = next((type(value) for value in values if value is not None), str)
    by_name = (pattern for ending, pattern in NUMBER_FORMATS_BY_ENDING.items() if name.endswith(ending))
    style = book.add_format({"num_format": next(by_name, NUMBER_FORMATS.get(kind, "General"))})
    # Text always goes through `write_string`, since `write` would make formulas and links of it.
    page.write_string(0, column, name, book.add_format({"bold": True, "bottom": 1}))
    for row, value in enumerate(values, 1):
        if isinstance(value, str):
            page.write_string(row, column, flatten(value)[:MAX_CELL_LENGTH])
        else:
            page.write(row, column, value, style)
    longest = max(len(text) for text in (name, *values) if isinstance(text, str))
    page.set_column(column, column, min(max(longest + 1, WIDTHS[0]), WIDTHS[1]))


def _draw_chart(book: Workbook, sheet: Sheet) -> Any:
    chart, last_row = book.add_chart({"type": "line"}), len(sheet.table.rows)
    for column in sheet.charted:
        chart.add_series(
            {
                "name": [sheet.name, 0, column],
                "categories": [sheet.name, 1, 0, last_row, 0],
                "values": [sheet.name, 1, column, last_row, column],
                "marker": {"type": "circle", "size": 4},
            }
        )
    chart.set_title({"name": sheet.name})
    chart.set_x_axis({"text_axis": True})  # a date axis would merge the hours of one day
    chart.set_size({"width": 900, "height": 400})
    return chart
