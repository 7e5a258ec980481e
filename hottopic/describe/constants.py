"""The numbers that steer names, titles, keywords and examples. docs/names.md explains the method."""

# Effort. The first topics by rank and the largest get the most; beyond them it falls as 1 / place.
CLOSELY_READ_TOPICS = 12
SIDE_EFFORT = 0.4  # of its topic's
SAMPLED_WORDINGS = (8, 300)  # each pair is the least and the most for one topic
SHORTLISTED_POSTS = (6, 60)
MIN_TITLE_EFFORT = (12 / 300) ** 2
POSTS_READ_FOR_NAME = (1, 40)
POSTS_READ_FOR_TITLE = (1, 14)
READ_LENGTH = 400  # characters of each post

# Word weights
STEM_LETTERS = (3, 6)  # the least and the most
TRACE_WEIGHT = 0.01  # left to a word that tells nothing, for a group that has no other
UNSHARED_FACTOR = 0.2
RARE_RATE = 0.003  # words in a smaller share of the day's posts all count as about equally rare
SEARCH_WORD_RATE = 0.5  # a word in more of the other posts than this was probably searched for

# Keywords
KEYWORDS = 8
MIN_KEYWORD_WEIGHT = 0.12  # of the heaviest
SPELLED_OUT_SHARE = 0.7  # of a compound's letters
JOINED_SHARE = 0.7  # of a Chinese character's uses that must be beside another keyword to join them
MIN_JOINED_TIMES = 3

# Examples
EXAMPLES = 5
FULL_POST_TERMS = 10  # a post with fewer says too little to be a good example
REPOST_FACTOR = 0.7
VARIANT_OVERLAP = 0.7  # of the shorter post's words
SAME_AUTHOR_SIMILARITY = 0.6

# Names. A width is in Latin letters; a Chinese character counts as two.
MAX_NAME_WIDTH = 48
LENGTH_FACTORS = (0.7, 1, 0.9, 0.75, 0.6, 0.5)  # for a phrase of one word that carries meaning, of two, ...
COHESION_POWER = 0.6
NOUN_FACTOR = 1.15
NOT_NOUN_FACTOR = 0.6
LINK_FACTOR = 0.9
ONE_OFF_FACTOR = 0.4
SHARE_POWER = 0.5
MIN_NAME_WEIGHT = 0.3
SECOND_PHRASE_SHARE = 0.5
MAX_PAIR_WORDS = 5
CUT_FACTOR = 0.85
CUT_NAME_FACTOR = 0.7
HASHTAG_FACTOR = 0.55
LONE_WORD_LENIENCY = 0.6
SECOND_PHRASE_SCORE = 0.4  # of the first phrase's

# Titles
MAX_TITLE_WIDTH = 160
IDEAL_TITLE_WIDTHS = (35, 90)
FAULT_FACTOR = 0.85
MIN_TITLE_SCORE = 0.45
GIST_WORDS = 5
GIST_POWER = 1.5
SHARED_WORD_SHARE = 0.15
MIN_SHARED_WORDS = 3
LATER_SENTENCE_FACTOR = 0.9
FINALISTS = 3
MARKED_FACTOR = 1.5
MIN_TITLE_WORDS = 4
WIDE_SHARE = 0.3
WORD_COST = 0.3
FILLER_COST = 0.08
SPECIFIC_COST = 0.6
AGREEING_SHARE = 0.3
MIN_AGREEMENT = 0.4

# Story linking
CENTRE_TERMS = 15
