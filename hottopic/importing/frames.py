"""Moved to containers/frames.py."""

from hottopic.importing.containers.frames import read_frame as read_frame
