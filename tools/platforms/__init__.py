"""Checks of Windows and macOS that can be made on Linux."""
