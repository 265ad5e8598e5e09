"""Saved games and class sheets, reviewed."""

from gamelib.widgets.log_review.reviewer import ReviewMyPlay

__all__ = ["ReviewMyPlay"]
