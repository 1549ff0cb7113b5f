"""Changes to rule files, and checks of them."""
