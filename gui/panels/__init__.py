"""The side panel that edits a scenario."""
