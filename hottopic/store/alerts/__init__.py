"""Alerts, and which targets have had them."""
