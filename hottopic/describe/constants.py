"""The numbers that steer names, titles, keywords and examples. docs/names.md explains the method."""

# Effort. The first topics by rank and the largest get the most; beyond them it falls as 1 / place.
CLOSELY_READ_TOPICS = 12
SIDE_EFFORT = 0.4  # of its topic's
SAMPLED_WORDINGS = (10, 300)  # each pair is the least and the most for one topic
SHORTLISTED_POSTS = (6, 60)
POSTS_READ_FOR_NAME = (2, 40)
POSTS_READ_FOR_TITLE = (1, 16)
READ_LENGTH = 400  # characters of each post

# Word weights
STEM_LETTERS = (3, 6)  # the least and the most
TRACE_WEIGHT = 0.01  # left to a word that tells nothing, for a group that has no other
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
LENGTH_FACTORS = (0.85, 1, 0.9, 0.75, 0.6, 0.5)  # for a phrase of one word that carries meaning, of two, ...
COHESION_POWER = 0.6
NOUN_FACTOR = 1.2
VERB_FACTOR = 0.5
CUT_FACTOR = 0.85
CUT_NAME_FACTOR = 0.7
HASHTAG_FACTOR = 0.8
SECOND_PHRASE_SCORE = 0.55  # of the first phrase's

# Titles
MAX_TITLE_WIDTH = 160
IDEAL_TITLE_WIDTHS = (35, 90)
FAULT_FACTOR = 0.75
MIN_TITLE_SCORE = 0.15
GIST_WORDS = 6
FINALISTS = 3
MARKED_FACTOR = 1.5
MIN_TITLE_WORDS = 3
AGREEING_SHARE = 0.3
MIN_AGREEMENT = 0.5

# Story linking
CENTRE_TERMS = 15
