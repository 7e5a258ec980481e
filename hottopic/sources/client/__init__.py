"""Requests and retries."""
