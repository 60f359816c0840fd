"""Plots, on pyqtgraph."""
