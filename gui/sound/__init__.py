"""The sounds of a match."""
