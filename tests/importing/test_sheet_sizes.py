import io
import struct

import openpyxl
import pytest

from hottopic.errors import HottopicError
from hottopic.importing.containers import sheet_sizes
from tests.importing.archives import zip_up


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


def test_an_opendocument_sheet_is_refused_only_if_a_far_cell_is_filled(read):
    def row(*texts, after=0):
        gap = f'<table:table-cell table:number-columns-repeated="{after}"/>' * bool(after)
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{gap}{''.join(map(cell.format, texts))}</table:table-row>"

    def save_ods(last_row):
        gap = '<table:table-row table:number-rows-repeated="1048573"><table:table-cell/></table:table-row>'
        rows = row("time", "text") + row("2025-03-03", "Fog") + gap + last_row
        return zip_up(
            {
                "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
                "META-INF/manifest.xml": "<manifest:manifest/>",
                "content.xml": f'<table:table table:name="Posts">{rows}</table:table>',
            }
        )

    assert read(save_ods(row(after=1024))).posts["text"].to_pylist() == ["Fog"]
    with pytest.raises(HottopicError, match=r"reaches to CP1048576.*stray cells"):
        read(save_ods(row("x", after=93)))


def test_a_vast_binary_sheet_is_refused(read):
    dimensions = b"\x94\x01\x10" + struct.pack("<4I", 0, 1_048_575, 0, 25)
    with pytest.raises(HottopicError, match="reaches to Z1048576"):
        read(zip_up({"[Content_Types].xml": "", "xl/worksheets/sheet1.bin": dimensions}))


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_SHEET_CELLS", "too large"), ("MAX_WORKBOOK_BYTES", "unpacks")]
)
def test_the_limits_of_a_workbook(read, monkeypatch, limit, message):
    monkeypatch.setattr(sheet_sizes, limit, 3)
    with pytest.raises(HottopicError, match=f"{message}.*as CSV"):
        read(save({"A2": "2025-03-03", "B2": "Fog"}))


@pytest.mark.parametrize(("stray", "is_rewritten"), [("C3", False), ("XFD900", True), ("C1048576", True)])
def test_a_long_sheet_is_rewritten_only_if_it_is_sparse(monkeypatch, stray, is_rewritten):
    monkeypatch.setattr(sheet_sizes, "LONG_SHEET_BYTES", 0)
    file = io.BytesIO(save({"A2": "2025-03-03", "B2": "Fog", stray: "x"}))
    assert (sheet_sizes.shrink_workbook(file)[0] is not file) == is_rewritten
