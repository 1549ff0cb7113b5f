"""The language server. `server` speaks the protocol; each feature is a function of a `Buffer`."""
