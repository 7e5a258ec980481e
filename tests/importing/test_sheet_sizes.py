import io
import zipfile

import openpyxl
import pytest

from hottopic.errors import HottopicError
from hottopic.importing.containers import sheet_sizes


def save(cells, first_row=("time", "text")):
    workbook = openpyxl.Workbook()
    workbook.active.append(first_row)
    for address, value in cells.items():
        workbook.active[address] = value
    workbook.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("stray", ["Z1048576", "CP1048576", "XFD1048576", "XFD900"])
def test_a_stray_cell_costs_only_its_row(read, stray):
    content = save({"A2": "2025-03-03", "B2": "Fog", "A700": "2025-03-04", "B700": "Sun", stray: "x"})
    shrunk, _ = sheet_sizes.shrink_workbook(io.BytesIO(content))
    sheet = openpyxl.load_workbook(shrunk).active
    assert sheet.max_row * sheet.max_column < 200
    batch = read(content)
    assert batch.posts["text"].to_pylist() == ["Fog", "Sun"]
    assert batch.skipped["line"].to_pylist() == [int(stray.lstrip("CDFPXZ"))]


def test_a_table_away_from_the_corner_keeps_its_lines_and_column_numbers(read):
    content = save(
        {"C5": "when", "D5": "text", "C6": "2025-03-03", "D6": "Fog", "C8": "never", "D8": "Sun"}, ()
    )
    batch = read(content, columns={"created_at": "3"})
    assert (batch.posts["text"].to_pylist(), batch.skipped["line"].to_pylist()) == (["Fog"], [8])


def test_a_vast_opendocument_sheet_is_refused(read):
    cell = '<table:table-cell office:value-type="string"><text:p>x</text:p></table:table-cell>'
    content = (
        f"<table:table><table:table-row>{cell}</table:table-row>"
        '<table:table-row table:number-rows-repeated="1048574"><table:table-cell/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="93"/>{cell}</table:table-row>'
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", content)
    with pytest.raises(HottopicError, match=r"reaches to CP1048576.*stray cells"):
        read(file.getvalue())


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_SHEET_CELLS", "too large"), ("MAX_WORKBOOK_BYTES", "unpacks")]
)
def test_the_limits_of_a_workbook(read, monkeypatch, limit, message):
    monkeypatch.setattr(sheet_sizes, limit, 3)
    with pytest.raises(HottopicError, match=f"{message}.*as CSV"):
        read(save({"A2": "2025-03-03", "B2": "Fog"}))
