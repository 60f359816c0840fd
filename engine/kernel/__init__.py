"""The step loop and its parts: plain Python that numba can also compile.

Code here allocates nothing and checks no bounds. It advances several runs side by side, one in
each *lane*, so that the compiler can turn every `for lane in ...` into vector instructions.
"""
