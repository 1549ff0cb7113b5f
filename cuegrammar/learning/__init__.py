"""Learns rules from labelled dialogues. Only this package needs NumPy and SciPy to import."""
