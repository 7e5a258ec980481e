"""Give each post its address on the web."""

import pyarrow as pa
import pyarrow.compute as pc

from hottopic.importing.columns.rows import Rows
from hottopic.importing.fields.names import read_names
from hottopic.importing.limits import MAX_URL_BYTES
from hottopic.matrices.string_columns import is_all_null, join, null_where
from hottopic.platforms import PLATFORMS


def read_links(rows: Rows, ids: pa.Array, owners: pa.Array) -> pa.Array:
    """Return the row's link or, where the id is a platform's own, one made from that."""
    links = read_names(rows.get("url"))
    if rows.platform.site:
        links = pc.if_else(pc.starts_with(links, "/"), join(rows.platform.site, links), links)
    links = _keep_links(links)
    for name in owners.unique().drop_null().to_pylist() if links.null_count else ():
        if rule := PLATFORMS[name].link:
            made = _keep_links(pc.replace_substring_regex(ids, *rule))
            links = pc.coalesce(links, null_where(made, pc.not_equal(owners, name).fill_null(True)))
    return links


def _keep_links(urls: pa.Array) -> pa.Array:
    if is_all_null(urls):
        return urls
    is_web = pc.or_(pc.starts_with(urls, "https://"), pc.starts_with(urls, "http://"))
    return null_where(urls, pc.or_(pc.invert(is_web), pc.greater(pc.binary_length(urls), MAX_URL_BYTES)))
