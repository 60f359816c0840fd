"""Colours, type, icons and language."""
