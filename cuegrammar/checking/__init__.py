"""Finds what is wrong with a rule file: lint, and its `test` lines."""
