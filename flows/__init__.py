"""Prefect flows. They only wire tasks, and their parameters never hold a secret."""
