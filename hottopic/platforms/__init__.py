"""What is particular to each platform: its ids, links, markup and envelopes.

To add one, subclass `Platform` in a new file, list it below, and name it in importing/formats.toml.
"""

from hottopic.platforms import bluesky, mastodon, weibo, x
from hottopic.platforms.platform import Platform

PLATFORMS: dict[str, Platform] = {
    platform.name: platform
    for platform in (
        weibo.Weibo(),  # before X, because Weibo's ids could pass for X's ids of November 2010
        x.X(),
        bluesky.Bluesky(),
        mastodon.Mastodon(),
    )
}
UNKNOWN = Platform()


def find_platform(name: str | None) -> Platform:
    """Return the platform of that name or, for None, the rules for posts of unknown origin."""
    return PLATFORMS[name] if name else UNKNOWN
