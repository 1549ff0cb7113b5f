"""Text to model and back: the Lark parser, the lossless document and the one printer."""
