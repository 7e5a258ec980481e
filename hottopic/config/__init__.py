"""Settings, options, and which of them wins."""
