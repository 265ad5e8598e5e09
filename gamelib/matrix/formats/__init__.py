"""Games as files and as typed text."""
