"""The spans of days that several parts must agree on. This file imports nothing, so any command can."""

HISTORY_DAYS = 14  # before a day; they give each term its usual rate
OPEN_DAYS = 3  # the latest; they are ranked again under new settings
