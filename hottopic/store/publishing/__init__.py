"""Which pages have been written and which digests sent, and the evidence and search index behind them."""
