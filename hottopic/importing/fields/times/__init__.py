"""When a post was written.

posts.py decides from the whole row. instants.py turns written times into UTC: clocks.py splits off the time
of day, dates.py parses the rest with months.py and zones.py, and clues.py fills in what the text leaves open.
"""
