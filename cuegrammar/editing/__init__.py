"""The edit verbs, and the canonical layout."""
