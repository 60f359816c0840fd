"""A person against the algorithms."""
