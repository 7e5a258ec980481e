"""Every constant of the default vectors and of closeness in time. benchmarks/constants.py varies each."""

# A handle that this share of the posts mention is the stream's addressee, such as a brand, not a subject.
ADDRESSEE_SHARE = 0.1
USUAL_ADDRESSEE_SHARE = 0.02  # the same for the earlier days, or for a window with no history
MIN_ADDRESSEE_POSTS = 15
ADDRESSED_SHARE = 0.8  # of the posts that mention an addressee, from which its name is no subject either

DECAY_HOURS = 3  # the gap at which two posts' closeness in time has fallen to 1/e
