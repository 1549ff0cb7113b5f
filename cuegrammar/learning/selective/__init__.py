"""The default learners, which keep only the rules that earn their place."""
