"""Applying flags and settings to a stored collection."""

import logging
from dataclasses import fields

from sqlalchemy import Connection

from hottopic.config.choices import Choices, CollectionSettings
from hottopic.config.options import Options
from hottopic.config.precedence import Remembered, Settled
from hottopic.config.settings import Settings, load_settings
from hottopic.errors import HottopicError
from hottopic.pipeline.collection_names import find_meant_name
from hottopic.store.analyses.days import show_method
from hottopic.store.analyses.tables import analyses, days
from hottopic.store.collections import (
    Collection,
    create_collection,
    has_rows,
    list_collections,
    update_collection,
)
from hottopic.store.database import transaction
from hottopic.store.publishing.staleness import mark_pages_stale

OPTION_NAMES = {option.name for option in fields(Options)}

logger = logging.getLogger(__name__)


def open_collection(name: str, flags: Choices) -> Collection:
    """Find or make the collection. Flags that tune its method are remembered; another zone is refused."""
    settings = load_settings()
    with transaction() as connection:
        return apply_choices(connection, name, flags, settings)


def apply_choices(connection: Connection, name: str, flags: Choices, settings: Settings) -> Collection:
    as_new = settings.settle(name, flags)
    creator = str(settings.path) if name in settings.collections else None
    others = [each.name for each in list_collections(connection)]
    is_unforeseen = name not in (*others, *settings.collections, "default")
    if is_unforeseen and (meant := find_meant_name(name, (*others, *settings.collections))):
        raise HottopicError(
            f"There is no collection {name!r}. Did you mean {meant!r}? "
            f'To make it all the same, add [collections."{name}"] to hottopic.toml.'
        )
    collection = create_collection(connection, name, as_new.timezone, as_new.options.method, creator)
    if is_unforeseen and others:
        logger.warning("Made a new collection, %r, beside %s.", name, ", ".join(others))
    collection = _remember_file(connection, collection, settings)
    collection = _remember_split(connection, collection, settings)
    settled = settle_collection(collection, flags, settings)
    method = settled.options.method

    if settled.timezone != collection.timezone:
        if has_rows(connection, collection, days):
            raise HottopicError(
                f"The days of {name!r} begin in {collection.timezone}, not {settled.timezone}"
                f"{'' if flags.timezone else ' as the settings say'}. "
                f"To change that, run: hottopic backfill --collection '{name}' --timezone {settled.timezone}"
            )
        collection = update_collection(connection, collection, timezone=settled.timezone)
    if flags.tuning() or method != Options.method:
        check_choice(0, settled.options)  # before a bad choice is remembered

    if method != collection.method and not has_rows(connection, collection, analyses):
        # The first choice came to nothing, perhaps because that method refused the posts.
        collection = remember_method(connection, collection, method, flags)
        show_method(connection, collection)
    elif method == collection.method and flags.tuning():
        collection = remember_method(connection, collection, method, flags)
    return collection


def check_choice(posts: int, options: Options) -> None:
    """Refuse what cannot be done on so many posts. It loads the detector, which an idle run does without."""
    from hottopic.pipeline.stages import check_options

    check_options(posts, options)


def settle_collection(collection: Collection, flags: Choices, settings: Settings) -> Settled:
    """Return the zone and options in force, unless an unapproved file would replace those of another."""
    if (
        collection.configured
        and _differs_from_file(collection, settings)
        and not _may_own(collection, settings)
    ):
        raise settings.refuse(f"replace the mutes and tuning of {collection.name!r}")
    remembered = Remembered(collection.timezone, collection.method, collection.tuning, collection.configured)
    return settings.settle(collection.name, flags, remembered)


def remember_method(
    connection: Connection, collection: Collection, method: str, flags: Choices
) -> Collection:
    kept = collection.tuning if method == collection.method else {}
    return update_collection(connection, collection, method=method, tuning=kept | flags.tuning())


def _remember_file(connection: Connection, collection: Collection, settings: Settings) -> Collection:
    """Keep the file's options with the collection, so that a command from another folder ranks alike."""
    if collection.name not in settings.collections:
        return collection
    # A collection from before paths were recorded belongs to the file that still says the same.
    is_recognised = (
        collection.configured
        and not collection.configured_by
        and not _differs_from_file(collection, settings)
    )
    written = _select_options(settings.collections[collection.name]), str(settings.path)
    if written == (collection.configured, collection.configured_by):
        return collection
    if is_recognised or _may_own(collection, settings):
        return update_collection(connection, collection, configured=written[0], configured_by=written[1])
    return collection


def _remember_split(connection: Connection, collection: Collection, settings: Settings) -> Collection:
    """Keep `split_by` with the collection, since its pages are also written from other folders."""
    wanted = settings.find_split(collection.name, collection.split_by)
    if wanted == collection.split_by or not _may_own(collection, settings):
        return collection
    mark_pages_stale(connection, collection)
    return update_collection(connection, collection, split_by=wanted)


def _may_own(collection: Collection, settings: Settings) -> bool:
    """A file needs no approval to change a collection that it made itself."""
    return settings.is_approved or collection.configured_by == str(settings.path)


def _differs_from_file(collection: Collection, settings: Settings) -> bool:
    table = settings.collections.get(collection.name)
    remembered = CollectionSettings(**collection.configured)
    return table is not None and _select_options(table) != _select_options(remembered)


def _select_options(table: CollectionSettings) -> dict[str, object]:
    return table.model_dump(mode="json", include=OPTION_NAMES)
