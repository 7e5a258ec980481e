"""Read JSON that holds a table by column, or as bare rows under a header."""

from hottopic.platforms.platform import Record, as_record


def transpose(record: Record) -> list[Record] | None:
    """Return the rows of a table that is stored by column, as pandas' `to_json` does by default."""
    if isinstance(record.get("columns"), list) and isinstance(record.get("data"), list):
        names = list(map(str, record["columns"]))
        return [dict(zip(names, row, strict=False)) for row in record["data"] if isinstance(row, list)]
    columns: Record = {
        name: dict(enumerate(cells)) if isinstance(cells, list) else cells for name, cells in record.items()
    }
    first = as_record(next(iter(columns.values()), None))
    if len(columns) < 2 or not first or not all(str(key).isdigit() for key in first):
        return None
    if any(as_record(cells).keys() != first.keys() for cells in columns.values()):
        return None
    rows = [{name: cells[key] for name, cells in columns.items()} for key in first]
    return None if all(isinstance(cell, dict) for cell in rows[0].values()) else rows
