"""Every constant of the ranking. docs/detector.md explains heat.

Code reads them as `constants.NAME` when it runs, so that benchmarks/constants.py can vary each in turn.
"""

# Voices
COPY_POWER = 0.5  # n authors of one wording count as n to this power
REPEAT_POWER = 1  # an author's k-th post in a topic counts as 1 / k to this power
INFLUENCE_PRIOR_POSTS = 20  # posts with counts at which a topic's own mean influence has half the weight
TEMPLATE_SAMENESS = 0.7  # the share of their words that a template's posts have in common
TEMPLATE_AUTHORS = 5

# Heat
CONTRAST_POWER = 8  # how strongly a shared term is weighted down for being common outside the topic
SHARING_PRIOR_POSTS = 1  # added to a topic's size, since a few posts were grouped for whatever they share
HALF_FOCUS_TERMS = 1  # shared terms at which focus is one half
MIN_FOCUS = 0.01
HALF_FOCUS_OWNERSHIP = 0.5  # the same for the shared terms that other topics do not use
BURST_PRIOR_VOICES = 10  # shrinks the burst of a small topic toward 1, since a few posts coincide by chance
BURST_CREDIT_POWER = 4  # how much a burst makes up for the usualness of a topic's one shared word
NOVELTY_MARGIN = 2.5  # standard errors by which a term must exceed its usual count before it is new at all
NOVELTY_POWER = 2
UNKNOWN_NOVELTY = 0.5  # in a window with no history

# Discounts
MAIN_STORY_SHARE = 0.05  # of the window's posts, from about which a topic is spared the discounts
OWN_WORDS_SPEAKERS = 3  # who must write about a topic themselves for its reposts to keep over half their heat
COMPARED_TOPICS = 40  # only this many of the hottest are searched for repeats, which bounds the cost
UNRELATED_LIKENESS = 0.1  # to a hotter topic, at which the discount begins
REPEAT_LIKENESS = 0.35  # to a hotter topic, at which the discount is full
REPEAT_DISCOUNT = 0.7  # the full discount, as a share of the heat

# Promotions
PROMOTION_WEIGHT = 0.02  # multiplies the heat
PROMOTION_SHARE = 0.5  # of a topic's posts that must solicit, or come from a ring
SAMPLED_POSTS = 12  # of a topic, whose texts are searched for offers
RING_ACCOUNTS = 10  # that must have posted a wording for it to be compared with others
RING_WORDINGS = 300  # only this many of the most copied wordings are compared
RING_CORRELATION = 0.5  # between the accounts of two wordings (the phi coefficient)
RING_PARTNERS = 2  # other wordings that the same accounts must have posted

# Hot topics
HOT_HEAT = 0.05  # times the root of the window's posts, since chance gathers larger topics from more posts
HOT_SPEAKERS = 5
HOT_NOVELTY = 0.3
