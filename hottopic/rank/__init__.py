"""How large and how hot each topic is."""
