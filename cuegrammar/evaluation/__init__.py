"""Runs rules over corpora: scores, and traces of single decisions."""
