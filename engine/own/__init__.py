"""Policies from the user's own Python files. Only `load` runs one, and only when the user asks."""
