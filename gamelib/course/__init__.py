"""What a class needs."""

from gamelib.course.answers import Answer, Verdict, expect
from gamelib.course.exercise import Exercise
from gamelib.course.strategy import Strategy

__all__ = ["Answer", "Exercise", "Strategy", "Verdict", "expect"]
