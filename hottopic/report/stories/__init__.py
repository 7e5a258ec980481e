"""A story with its days and its evidence, as a page and for `hottopic show`."""
