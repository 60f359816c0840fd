"""The first thing that a new user sees."""
