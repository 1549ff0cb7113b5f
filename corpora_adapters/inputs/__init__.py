"""Bytes and lines from files, folders, zip archives and standard input."""
