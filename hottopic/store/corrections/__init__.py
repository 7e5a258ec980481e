"""The analyst's corrections, and applying them to the stored topics in a way that can be reversed."""
