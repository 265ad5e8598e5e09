"""Algorithms on tables of numbers: the exact search, linear programs and dominance."""
