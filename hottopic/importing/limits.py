"""What the importer refuses, set well above what people really bring."""

MAX_TEXT_CHARACTERS = 100_000
MAX_ID_BYTES = 500  # ids and authors go into a B-tree index, whose entries hold 2,700 bytes
MAX_NAME_CHARACTERS = 200
MAX_KEPT_COLUMNS = 20
MAX_KEPT_CHARACTERS = 200  # of a value, which is cut there
MAX_URL_BYTES = 2_000
MAX_COUNT = 2**31 - 1
MAX_DAYS_AHEAD = 7
MAX_NESTING = 100
MAX_RECORD_BYTES = 256 << 20  # one line, or one JSON value that is not a top-level array
MAX_ARCHIVE_RATIO = 1_000  # of unpacked to packed size
MIN_UNPACKED_LIMIT_BYTES = 100 << 20  # so that a small archive may have any ratio
MAX_WORKBOOK_BYTES = 4 << 30  # unpacked
MAX_SHEET_CELLS = 100_000_000  # from its first cell to its last, empty ones included
MAX_SPARSE_CELLS = 5_000_000  # the same, in a sheet that is almost all empty
MAX_SKIPPED_CHARACTERS = 2_000

TOO_PACKED = f"it unpacks to over {MAX_ARCHIVE_RATIO:,} times its size."


def limit_unpacked_bytes(packed_bytes: int) -> int:
    return max(MAX_ARCHIVE_RATIO * packed_bytes, MIN_UNPACKED_LIMIT_BYTES)
