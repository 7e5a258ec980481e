"""Every constant of the default detector. docs/detector.md explains the steps.

Code reads them as `constants.NAME` when it runs, so that benchmarks/constants.py can vary each in turn.
"""

MIN_POSTS = 3  # in a topic

# Nearest neighbours
NEIGHBOURS = 10
POSTINGS_PER_POST = 500  # entries of the inverted index that are read for one post, which bounds the cost
MIN_POSTINGS_PER_TERM = 8
UNSHARED_WEIGHT = 0.3  # of a term that only one post has

# Seeds
MIN_SEED_SIMILARITY = 0.27  # from which a post follows a denser neighbour
TIME_WEIGHT = 0.4  # the share of their similarity that two posts lose by being far apart in time

# Centroids
PRIOR_POSTS = 500  # added to the denominator of a share of posts, since a large share of a few says little
CENTROID_TERMS = 40
CLUSTERS_PER_TERM = 30  # in the index of centroids, which bounds the cost of a search
COUNT_DISCOUNT = 0.75  # taken off each count, since one post's use of a term says little about the others
COVERAGE_POWER = 2 / 3
CONTRAST_POWER = 3  # how strongly a term is weighted down for being common outside the cluster
AGREEMENT_PRIOR_POSTS = 2  # shrinks the agreement of a rare term toward 0
FEW_POSTS = 20  # a window of fewer may well be one story, so words that all its posts have keep their weight
USUAL_WEIGHT = 0.4  # of a term that is no more frequent than on earlier days

# Attraction: the factor by which a cluster's size and tightness scale every similarity to it
NOTABLE_SHARE = 0.005  # of the window's posts, from which a cluster's size begins to count
SHARE_POWER = 0.2
NORM_SMOOTHING = 0.3  # added to a centroid's squared norm, so that a loose cluster attracts less

# Merging
CANDIDATES = 3  # clusters that are considered for each merge, and for each post
MERGE_THRESHOLD = 0.6
PASSES = 3  # of merging clusters and then assigning posts anew
MERGE_ROUNDS = 2  # in each pass
SAMPLING_LOSS = 0.7  # the centroid of n posts is a sample, whose cosines fall short by about this over √n
TIMING_POWER = 0.5

# Assigning posts
MIN_FIT = 0.016  # times the square root of the number of the post's terms
SMALL_WINDOW_POSTS = 80  # below about this many, MIN_FIT rises, up to threefold
SUPPORT_SMOOTHING = 0.035  # lets its terms alone place a post whose neighbours are all in other clusters

# Folding topics into one story
LARGE_TOPICS = 50  # only this many of the largest are folded and divided, which bounds the cost
EXCLUSIVITY_POWER = 8  # how strongly a name is weighted down for being used outside the two topics
FOLD_THRESHOLD = 0.09
CONTAINED_SHARE = 0.7  # of each topic's posts, that must have the one name
UNKNOWN_NOVELTY = 0.8  # of every name, in a window with no history

# Sides
MIN_DIVIDED_POSTS = 50  # fewer can hardly give the evidence for two sides, so trying would waste time
MIN_DIVIDED_SHARE = 0.8  # of a folded story, for its largest part to be divided rather than be one side
MIN_SIDE_POSTS = 8
MIN_SIDE_SHARE = 0.015  # of its topic
MAX_SIDES = 8
MAX_SIDES_WITH_SUBJECTS = 4  # subjects are less sharply defined than moments, so they only fill a short list
MAX_SIDE_OVERLAP = 0.3  # the share of a side's posts that earlier sides may have taken
ANCHORS = 80  # how many of a topic's commonest words are tried as the anchor of a side
MAX_ANCHOR_SHARE = 0.75  # of the topic's posts, or of its time: more is the topic itself
TIME_SLOTS = 32
MIN_RATE_RATIO = 4  # of a word's rate inside a side to its rate in the rest of the topic
MIN_MOMENT_EVIDENCE = 15  # log-likelihood ratio; high, because thousands of intervals are tried
MIN_COMPANION_EVIDENCE = 8  # log-likelihood ratio
MIN_COMPANION_SHARE = 0.3  # of a companion's uses that come with the anchor
MIN_COMPANIONS = 3  # of a subject; with fewer the anchor is just part of a set phrase
