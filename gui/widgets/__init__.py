"""Small controls that every screen uses."""
