"""Two or three versions of a rule file: their difference, its impact on a corpus, and their merge."""
