"""The experiments of Part II, on the end of a basketball game."""
