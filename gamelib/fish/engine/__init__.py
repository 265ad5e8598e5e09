"""The game as records and compiled functions. `Table` is public, and `State` is the whole truth."""
