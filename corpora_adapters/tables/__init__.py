"""Anything with named columns: delimited text, workbooks, dicts and data frames."""
