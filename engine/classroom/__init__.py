"""A class round with no network: a code goes out, and codes come back."""

CHALLENGE_SUFFIX = ".challenge"
