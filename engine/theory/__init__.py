"""Exact results that some policies look up, and that plots are held against."""
