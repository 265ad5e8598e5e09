"""The last minute of a basketball game, with a real clock and rates from real games."""
