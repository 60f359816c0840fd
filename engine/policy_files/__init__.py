"""Policies from the user's own Python files: reading one, and running it where it can do no harm."""
