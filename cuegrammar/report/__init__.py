"""The pages of `eval --html` and `summary --html`. Python gathers their data, and the scripts in `assets/` draw it."""
