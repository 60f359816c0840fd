"""Turns the parts of the step loop into machine code, keeps it, and calls it.

numba runs only in child processes. The app loads the finished code with llvmlite and calls it
through ctypes, so it never pays for importing numba, and holds no lock while the code runs.
"""

SOLO, WIDE = 1, 32  # lanes: one run that is watched, or a block of a batch
