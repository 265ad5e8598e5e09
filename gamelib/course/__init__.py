"""What a class needs."""

from gamelib.course.exercise import Exercise

__all__ = ["Exercise"]
