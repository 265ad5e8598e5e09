"""The working that leads to a game's equilibria."""
