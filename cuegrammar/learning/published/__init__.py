"""The two published methods, which keep every cue that passes two thresholds."""
