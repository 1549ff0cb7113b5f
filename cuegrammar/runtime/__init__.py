"""Tags utterances from compiled tables. Standard library only, Python 3.9 or later: a bundle is this source."""
