"""Saying why files were refused, where the message is kept and no flag can be given."""

import re
from collections import defaultdict

FILES_NAMED = 20

_FLAG = re.compile(r"--(column|encoding|source-timezone|day|collected-at)\b")
# The importer's flags, and the settings of a folder source that do the same.
_AS_SETTINGS = [
    (r"--column (['\"])(\w+)=(.+?)\1", r'columns = { \2 = "\3" }'),
    (r"(?:--column |(?<=-first or ))(\w+)=([\w:-]+)", r'columns = { \1 = "\2" }'),
    (r"--source-timezone ([\w/]+)", r'source_timezone = "\1"'),
    (r"--source-timezone", "source_timezone"),
    (r"--encoding", "encoding"),
    (r"--column\b", "columns"),
]


def drop_cells(message: str) -> str:
    """Return the importer's message without the columns that it lists: a table's first row, or JSON keys.

    They can be somebody's words, which would reach Prefect, where `forget` cannot follow.
    """
    return re.sub(r"\(found: .*\)", "(`hottopic inspect FILE` lists them)", message, flags=re.DOTALL)


def spell_as_settings(message: str) -> str:
    """Return the importer's message with a folder source's settings in place of the flags of `run`."""
    for flag, setting in _AS_SETTINGS:
        message = re.sub(flag, setting, message)
    return message


def explain_refusals(errors: dict[str, str], collection: str) -> str:
    """Return one message for a folder's refused files, given each one's name and the importer's message."""
    by_reason = defaultdict(list)
    for name, error in list(errors.items())[:FILES_NAMED]:
        # The message begins with the file's path, or with that of a member if the file is an archive.
        path, _, reason = drop_cells(error).partition(f"{name}: ")
        by_reason[reason or path].append(name)
    parts = [f"{', '.join(names)}: {spell_as_settings(reason)}" for reason, names in by_reason.items()]
    if len(errors) > FILES_NAMED:
        parts.append(f"{len(errors) - FILES_NAMED:,} more files were refused; the run's log names them.")
    flags = {flag for reason in by_reason for flag in _FLAG.findall(reason)}
    if flags - {"day", "collected-at"}:
        parts.append(
            "Those settings go under the folder's source in hottopic.toml, and hold for all its files. "
            "`hottopic inspect FILE` shows how one is read."
        )
    if flags & {"day", "collected-at"}:
        parts.append(
            "A file that needs a flag must be moved out of the folder, and imported with: "
            f"hottopic run FILE --collection '{collection}' and that flag."
        )
    return " ".join([*parts, "The other files were read."])
