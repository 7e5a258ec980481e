"""Every constant by which meaning changes topics. docs/embeddings.md explains the steps.

Code reads them as `constants.NAME` when it runs, so that an experiment can vary them.
"""

MAX_SAMPLE = 6000  # distinct wordings of a window that are embedded
MIN_SAMPLE = 6  # with fewer, a post has too few neighbours to tell anything

# The graph
WORD_SHARE = 0.35  # of the similarity of two posts; the rest is the cosine of their vectors
MIN_WORD_COHESION = 1e-4  # so that words still count where the model understands nothing
NEIGHBOURS = 24
MIN_NEIGHBOURS = 8  # or a third of the posts, if that is fewer
POSTS_PER_NEIGHBOUR = 12  # a small window has small themes, and so fewer neighbours
CLOSE_NEIGHBOURS = 10  # by which separation is measured
SEPARATION_PRIOR = 4  # neighbours that are counted as outside every group, since a few agree by chance
RESOLUTION = 1.5  # of modularity: higher gives smaller communities
RUNS = 8  # of the Louvain method, whose consensus is taken

# Judging the topics that words have found
MIN_JUDGED = 6  # sampled posts; with fewer, unless they are most of its wordings, words judge a topic
EVENT_WORD_COHESION = 0.2  # the mean cosine of its posts' words, from which such a topic is an event
EVENT_SEPARATION = 0.75  # from which any topic is an event
SHARP_SEPARATION = 0.3  # from which a sharp topic is an event. Any one of the next three makes it sharp.
SHARP_COHESION = 0.3
SHARP_NOVELTY = 0.45
SHARP_BURST = 2
COHESION_PRIOR = 6  # pairs that are counted as unlike, since three posts with one word in common look alike
MIN_SHARP_POSTS = 8  # for novelty or a burst to count; fewer have rare words and close times by chance
# Below both of these, a topic that is no event is dissolved even if no theme takes its posts.
KEPT_SEPARATION = 0.5
KEPT_COHESION = 0.22

# Placing the posts that are in no event
JOINING_SUPPORT = 0.7  # the share of a post's close neighbours that must be in an event, for it to join
JOINING_FIT = 0.9  # of a member's usual cosine with the event's centroid
THEME_SEPARATION = 0.3

# Linking topics, and moving their parts
WORD_DISCOUNT = 0.4  # times their words' cosine: groups that share words are alike for that reason alone
MAX_WORD_DISCOUNT = 0.12
MIN_LINKED = 3  # sampled posts in each of two topics
LINK_THRESHOLD = 0.68
MIN_PART = 15  # sampled posts in the part, in the rest of its topic, and in the other topic
MIN_PART_SHARE = 0.15  # of its topic
MOVE_THRESHOLD = 0.45
MOVE_MARGIN = 0.3  # by which a part must be more like the other topic than like the rest of its own
FOLLOW_THRESHOLD = 0.25  # the cosine with that topic from which the rest moves too
SIDE_LIKENESS = 0.5  # a part with a lower cosine to the rest of its topic is a side

# Posts outside the sample
MIN_CHANGED_SHARE = 0.1  # of an event's sampled posts; if fewer have moved, its other posts stay
CANDIDATES = 5  # topics that are considered for each post
