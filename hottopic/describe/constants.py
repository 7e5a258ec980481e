"""The numbers that steer names, titles, keywords and examples. docs/names.md explains the method.

A pair is the least and the most. A width is in Latin letters, and a Chinese character counts as two. A factor
multiplies a score. A cost is subtracted from its logarithm.
"""

# Effort: 1 for the first topics by rank or by size, and beyond them falling with the square of the place.
CLOSELY_READ_TOPICS = 12
TITLED_TOPICS = 300  # further down, by both rank and size, the name is the title
HOT_EFFORT = 0.15  # the least for a hot topic that is among the TITLED_TOPICS
SIDE_EFFORT = 0.4  # a side's effort, as a share of its topic's
SAMPLED_WORDINGS = (8, 300)
POSTS_READ = (1, 150)
TITLE_CONTENDERS = (1, 16)  # posts that are cut into sentences
COMPARED_COPIES = 3  # of a wording, to see whether they deny what its first post said
READ_LENGTH = 400  # characters of each post

# Words
MAJORITY = 0.5  # of a group's posts
STEM_LETTERS = (3, 6)
UNSHARED_FACTOR = 0.1  # on the share of a word that only one post has
RARE_RATE = 0.003  # words in a smaller share of the day's posts all count as about equally rare
SEARCH_WORD_RATE = 0.5  # a word in more of the other posts than this was probably searched for
TRACE_WEIGHT = 0.01  # left to a word that tells nothing, for a group that has no other
FILLER_RATE = 0.1  # a word in more of the other posts than this is a filler, unless its group doubles that

# Keywords
KEYWORDS = 8
MIN_KEYWORD_WEIGHT = 0.12  # of the heaviest
SPELLED_OUT_SHARE = 0.7  # a hashtag is left out if other keywords have this share of its letters

# Examples
EXAMPLES = 5
EXAMPLE_FIT = 0.8  # of the weight of the topic's words that its average post has
FULL_POST_TERMS = 10  # a shorter post gains nothing by being short
INFLUENCE_POWER = 0.15
REPOST_FACTOR = 0.7
VARIANT_OVERLAP = 0.7  # a post with this share of an example's words, or the example of its, is a variant
SAME_AUTHOR_SIMILARITY = 0.6

# Phrases
MIN_NAME_WEIGHT = 0.3  # a phrase needs one word this heavy
SHARE_POWER = 0.5  # a word counts by its weight, and again by this power of its share
COHESION_POWER = 0.6  # of the share of a word's posts that have the whole phrase
LENGTH_FACTORS = (0.7, 1, 0.9, 0.75, 0.6, 0.5, 0.43)  # for one word, two, ..., linking words apart
LINK_FACTOR = 0.9  # for each linking word
NOUN_FACTOR = 1.15  # for following an article or a preposition, and again for being a proper name
SUBJECT_FACTOR = 1.5  # for all that stands before a verb, if it begins with a capital
NOT_NOUN_FACTOR = 0.6  # for each sign of a verb, a vague word or a bare number
CUT_FACTOR = 0.85  # for beginning or ending next to another word of the group
CUT_NAME_FACTOR = 0.7  # the same, inside a proper name or a Chinese clause
UNUSUAL_FORM_FACTOR = 0.9  # for each word that is not in its commonest form
HASHTAG_FACTOR = 0.55  # for a hashtag whose capitals show no words, such as #gapol
HASHTAG_WORD_FACTOR = 0.8  # times the words, up to three, that a hashtag's capitals show
EXCERPT_FACTOR = 0.7  # for common words that always stand between the same neighbours
ONE_OFF_FACTOR = 0.4  # for a phrase that only one wording has
ONE_OFF_SHARE = 0.4  # of its group, from which that one wording is spared the factor

# Names
MAX_NAME_WIDTH = 48
NO_KEY_WORD_FACTOR = 0.7  # for a first phrase without its group's key word
KEY_WORD_LEAD = 0.85  # the heaviest word is the key word if most posts have it and no other weighs this much
MAX_PAIR_WORDS = 5
SECOND_PHRASE_SCORE = 0.4  # a second phrase needs this part of the first one's score
SECOND_PHRASE_SHARE = 0.5  # a second phrase needs this part of the first one's share
LONE_WORD_LENIENCY = 0.6  # multiplies those two thresholds if the first phrase is a single word
NARROW_SHARE = 0.25  # after a phrase that fewer posts have, a second is chosen more for its share
# Two phrases are shown as one if this share of the second's posts write them so: for three words, or more.
JOINED_SHARES = (0.03, 0.25)
SECOND_PHRASE_FAULTS = 0.6  # a second phrase must average fewer signs of being no noun phrase

# Titles
MIN_TITLE_WORDS = 4
MAX_TITLE_WIDTH = 160
IDEAL_TITLE_WIDTHS = (35, 90)
GIST_WORDS = 5  # a sentence with this many of the heaviest words has the whole gist
GIST_POWER = 1.5  # a word adds this power of its weight to the gist
HEAVY_WORDS_SHARE = 0.7  # of all heavy words, which the whole gist takes if that is more than GIST_WORDS
WIDE_SHARE = 0.3  # a word in this share of the topic's posts has no cost
WORD_COST = 0.5  # of a word that no other post has
SPECIFIC_COST = 1.0  # the same, for a name or a number
DIGIT_COST = 0.75  # of a lone digit, which is no term, so that its share is not known
PERSONAL_COST = 0.6  # of I, you, should, thanks, disgrace and the like
MIN_GIST = 0.75  # for a sentence to be a title
MIN_PROMISE = 0.25  # gist times typicality, for a roughly cut sentence to be looked at
MIN_TRUTH = 0.5  # gist times typicality times neutrality, for a sentence to be a title
MIN_NEGATED_SHARE = 0.15  # of a word's uses, for a title to negate it
MIN_SHARED_WORDS = 3  # that a title has in common with its topic
MIN_AGREEMENT = 0.6  # of the topic's posts, which must have more of a title than one word
COPIED_POWER = 0.05  # of the posts that a sentence stands for, since what many repeat is likely a headline
UNNAMED_FACTOR = 0.5  # for a sentence with none of the words of the topic's name
NAMED_LETTERS = 5  # of a name's word that a sentence must have, since its ending may differ
BLEMISH_FACTOR = 0.85  # for each tag, handle, "!", repeated word or two fillers, and for a later sentence
MARKED_FACTOR = 1.5  # for a Weibo headline or hashtag

# Copies of restricted posts
COMPARED_LETTERS = 24  # at each end of a sentence, since a copy may be cut short or have words put before it
MIN_SENTENCE_BYTES = 12  # a shorter sentence, such as "Good luck", shows a copy only if it is the whole post

# Story linking
CENTRE_TERMS = 15
