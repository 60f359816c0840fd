"""What each decision of a game cost, given only what its player had seen."""
