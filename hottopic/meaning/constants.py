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

# Judging the topics that words have found
MIN_JUDGED = 6  # sampled posts; with fewer, unless they are most of its wordings, words judge a topic
EVENT_WORD_COHESION = 0.12  # the mean cosine of its posts' words, from which such a topic is an event
EVENT_SEPARATION = 0.75  # from which any topic is an event
SHARP_SEPARATION = 0.3  # from which a sharp topic is an event. Any one of the next three makes it sharp.
SHARP_COHESION = 0.3
SHARP_NOVELTY = 0.45
SHARP_BURST = 2
COHESION_PRIOR = 6  # pairs that are counted as unlike, since three posts with one word in common look alike
MIN_SHARP_POSTS = 8  # for novelty or a burst to count; fewer have rare words and close times by chance
CORE_COHESION = 0.4  # from which the core of a loose topic is an event
# Below both of these, a topic that is no event is scattered.
KEPT_SEPARATION = 0.5
KEPT_COHESION = 0.22

# Placing the posts that are in no event
JOINING_SUPPORT = 0.7  # the share of a post's close neighbours that must be in an event, for it to join
JOINING_FIT = 0.9  # of a member's usual cosine with the event's centroid
THEME_SEPARATION = 0.3
SPECIFIC_WEIGHT = 0.3  # of a name or a number, in the graph of themes
MAX_OWN_POSTS = 10  # of an author in the window, for them to be blended
AUTHOR_SHARE = 0.4  # the weight of the author's other posts together, where a post of usual strength has 1
AUTHOR_COSINES = (-0.1, 0.1)  # of two such posts, between which they go from not blended to fully
LEAST_STRENGTH = 0.1  # added to the length of a post's weighted words, which may be 0
RESOLUTION = 1.2  # of modularity: higher gives smaller communities
RUNS = 8  # of the Louvain method, whose consensus is taken

# Linking topics
WORD_DISCOUNT = 0.4  # times their words' cosine: groups that share words are alike for that reason alone
MAX_WORD_DISCOUNT = 0.12
MIN_LINKED = 3  # sampled posts in each of two topics
LINK_THRESHOLD = 0.68

# Names as evidence for a link
MIN_LIKENESS = 0.15  # of two topics, below which their names are not looked at
NAME_LETTERS = 5  # that are compared, since languages give a name different endings
NAME_EXCLUSIVITY_POWER = 3
MAX_NAME_EVIDENCE = 0.2  # from one name, since unrelated stories often share a place
FULL_NAME_EVIDENCE = 0.7
SHARED_LANGUAGE = 0.4  # the overlap of two groups' shares of languages, from which they are in the same
NAME_GAIN = 0.5  # in likeness, for topics in different languages with full evidence
NAME_LOSS = 0.3  # in likeness, for topics in one language that share no name
SAME_NAMES = 0.25  # the cosine of their names from which they lose nothing
NAMED_SHARE = 0.4  # of a topic's posts that have one name, from which it is about that name

# Parts of a topic
MIN_PART = 15  # sampled posts in a part, and in a topic that it moves to
MIN_PART_SHARE = 0.15  # of its topic
PART_RUNS = 4  # of the Louvain method
PART_LIKENESS = 0.6  # the cosine from which two communities of a topic are one part
MOVE_THRESHOLD = 0.45
MOVE_MARGIN = 0.3  # by which a part must be more like the other topic than like the rest of its own
FOLLOW_THRESHOLD = 0.15  # the cosine with that topic from which the rest moves too

# Splinters
MIN_EVENT_RATIO = 2  # how many times as large as a splinter its event must be
SPLINTER_LIKENESS = 0.15  # the least cosine with the event
SPLINTER_CONTAINMENT = 0.15  # the least share of its terms' other uses that the event must have
TIE_WEIGHT = 0.5  # of the share of its outward edges that end in the event
SPLINTER_THRESHOLD = 0.6  # for the sum of those three, less its separation
COPY_COHESION = 0.9  # from which a few posts are variants of one text

# Posts outside the sample
MIN_CHANGED_SHARE = 0.1  # of an event's sampled posts; if fewer have moved, its other posts stay
CANDIDATES = 5  # topics that are considered for each post
