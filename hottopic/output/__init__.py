"""Writing files safely: whole or not at all, and with text kept as text."""
