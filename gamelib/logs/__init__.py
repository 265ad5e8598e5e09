"""Saved games and classroom sheets, and how near their play is to the theory."""
