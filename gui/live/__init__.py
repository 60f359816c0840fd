"""A race shown as it happens: the engine thread, its pace, and the picture."""
