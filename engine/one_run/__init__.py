"""One run that can be wound to any pull, as Watch shows it."""
