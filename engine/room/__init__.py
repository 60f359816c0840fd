"""Phones in the room. `host` runs in the app, and everything else in the server's own process."""

USUAL_PORT = 8750
MOST_PLAYERS, MOST_LEVERS, MOST_PULLS = 500, 30, 1000
