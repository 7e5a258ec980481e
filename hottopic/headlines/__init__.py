"""Optional headlines and summaries, written by a language model from a topic's example posts."""
