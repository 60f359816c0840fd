"""Matches that are set for the player: the levels of the ladder, and the daily machine."""
