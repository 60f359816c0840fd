"""Booth mode: a demo that runs by itself, and invites whoever comes by to play."""
