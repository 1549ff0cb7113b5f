"""A corpus as arrays and sparse matrices, and the counting on them that all learners share."""
