"""Which kinds of message fail to reach their targets."""
