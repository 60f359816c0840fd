"""The Watch screen."""
