"""Dialogs that make a machine from a spreadsheet, or from levers typed in."""
