"""The table at which a match is played or replayed."""
