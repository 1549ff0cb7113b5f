"""Published corpora, in the layouts in which they are distributed."""
