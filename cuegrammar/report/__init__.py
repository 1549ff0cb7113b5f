"""The page of `eval --html`: `findings` runs the rules, `data` packs the results, and `assets/` draws them."""
