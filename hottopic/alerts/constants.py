"""The numbers that steer alerts. docs/alerts.md explains the rules that they are part of."""

from datetime import timedelta

WINDOW = timedelta(hours=3)  # the posts that are clustered
SURGE = timedelta(hours=1)  # the end of the window, in which a story must be breaking
BASELINE_DAYS = 3  # the latest with posts, from which a usual rate is taken
MIN_BASELINE_DAYS = 2  # the first day of a collection is seldom whole

# The thresholds at a sensitivity of 1. A higher sensitivity divides them.
MIN_SPEAKERS = 10
MIN_VOICES = 9  # speakers, with copies of one wording counting for less
VOICES_PER_ROOT_POST = 0.45  # a busier hour has larger chance gatherings
MIN_LIFT = 8
WATCH_SENSITIVITY = 2  # multiplies the sensitivity for a topic about a watch word
WATCHED_SHARE = 1 / 3  # of a topic's posts, which must hold a watch word

# A story that was over the threshold in an earlier hour is breaking only if it has grown by this factor.
MIN_RISE = 2
# A habit, such as "good morning", shows at the same time on each of this many days before.
HABIT_DAYS = 2
HABIT_MARGIN = timedelta(minutes=30)
HABIT_LIFT = 4  # words under this many times their rate at that time on those days are a habit
# Added to each word's count in those hours. At 1, any new word would look usual among a handful of posts.
HABIT_SMOOTHING = 0.05
HABIT_SAMPLE = 5_000  # posts

MEMORY = timedelta(hours=48)  # a story gets no second alert for this long, unless it is an update
UPDATE_GROWTH = 8  # the factor by which a story's voices must grow for an update
UPDATE_PAUSE = timedelta(hours=6)  # between two updates
SAME_STORY_COSINE = 0.3
SAME_STORY_OVERLAP = 0.3  # of the smaller one's posts
# A topic is also a side of a story from these last hours if this share of its posts have its leading term.
SIDE_SHARE = 0.25
SIDE_MEMORY = timedelta(hours=6)
LEADING_TERMS = 2

SURGE_TERMS = 15  # by which a lift is measured
FIRST_POSTS = 3
