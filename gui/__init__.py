"""The window. It shows values from the engine and sends it commands."""
