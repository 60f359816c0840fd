"""Thousands of runs, and their statistics, as Compare shows them."""
