"""Choosing the database: the user's own server if one is set, otherwise the private cluster."""

from hottopic.config.home import find_home
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.services.postgres import PrivatePostgres
from hottopic.store.database import use_database


def connect(may_create: bool = False) -> str:
    """Point this process's transactions at the database in the settings, and return its URL.

    The private cluster is started, and held until the process ends. Only with `may_create` is it made where
    there is none, so that a mistyped HOTTOPIC_HOME is an error rather than a new, empty installation.
    """
    if own := load_settings().database_url:
        url = own.get_secret_value().replace("postgresql+psycopg://", "postgresql://", 1)
    else:
        cluster = PrivatePostgres(find_home())
        if not may_create and not cluster.data.exists():
            raise HottopicError(
                f"There is no database in {find_home()}. Check HOTTOPIC_HOME, "
                "or start with: hottopic run FILE"
            )
        cluster.hold()
        url = cluster.url()
    use_database(url)
    return url
