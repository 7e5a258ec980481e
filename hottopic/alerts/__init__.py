"""Telling when a story is breaking: the stages on the latest hours, judged against what is usual."""
