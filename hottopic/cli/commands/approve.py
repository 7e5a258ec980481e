"""`hottopic approve`"""

from hottopic.cli.terminal import printable
from hottopic.config import approval
from hottopic.config.settings import FILE_NAME, find_settings_file, is_in_home, read_settings_file
from hottopic.errors import HottopicError


def approve() -> None:
    """Let this folder's hottopic.toml use tokens and models, send posts, choose the database and set mutes.

    Read it first if somebody else wrote it. If it later asks for more, it needs approval again.
    """
    path = find_settings_file()
    if is_in_home(path):
        raise HottopicError(
            f"There is no {FILE_NAME} here to approve. The one in the home needs no approval."
        )
    settings, written = read_settings_file(path)
    if not approval.is_approved(path, written):  # one that `init` made stays approved through any edits
        approval.approve(path, written)
    allowed = [privilege for privilege, _ in approval.list_privileges(written)]
    allowed += [f"set the mutes and tuning of {name!r}" for name in settings.collections]
    print(printable(f"Approved {path}."), *(f"It may {privilege}." for privilege in allowed), sep="\n")
