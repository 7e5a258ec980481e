"""Topics of different days, joined into stories."""

LINK_DAYS = 7  # a story that is silent for longer has ended
