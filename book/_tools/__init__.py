"""The book's look, and the checks and chores around its notebooks."""
