"""The `hottopic` command."""
