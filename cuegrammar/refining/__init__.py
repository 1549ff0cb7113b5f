"""Improves an edited rule file from a corpus: `update` and `suggest`."""
