"""What is particular to each platform: its ids, links, markup and envelopes.

To add one, subclass `Platform` in a new file, list it below, and name it in importing/formats.toml.
"""

from hottopic.platforms import bluesky, mastodon, reddit, telegram, weibo, x, youtube
from hottopic.platforms.platform import Platform

PLATFORMS: dict[str, Platform] = {
    platform.name: platform
    for platform in (
        weibo.Weibo(),  # before X, because Weibo's ids could pass for X's ids of November 2010
        x.X(),
        bluesky.Bluesky(),
        mastodon.Mastodon(),
        reddit.Reddit(),
        telegram.Telegram(),
        youtube.YouTube(),
    )
}
UNKNOWN = Platform()


def find_platform(name: str | None) -> Platform:
    """Return the platform of that name or, if there is none, the rules for posts of unknown origin."""
    return PLATFORMS.get(name or "", UNKNOWN)
