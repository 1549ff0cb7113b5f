"""Text formats without a header: lines, transcripts and captions."""
