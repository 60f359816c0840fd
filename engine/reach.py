"""Everything that a function's machine code takes in: the functions that it calls, and the constants that they read."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType

import numpy as np

LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba"}  # numba has its own code for these


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        yield from codes_in(constant) if isinstance(constant, CodeType) else ()


def names_in(function: FunctionType) -> list[str]:
    return [name for code in codes_in(function.__code__) for name in code.co_names]


def reachable(roots: Iterable[object]) -> list[object]:
    """In an order that depends on the code alone."""
    found: dict[int, object] = {}
    pending: list[tuple[object, list[str]]] = [(root, []) for root in roots]
    for value, names in pending:
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        library = isinstance(home, str) and home.partition(".")[0] in LIBRARIES
        if isinstance(value, ModuleType):
            spaces = [] if library else [vars(value)]
            pending += [
                (space[name], [n for n in names if n != name])
                for space in spaces
                for name in names
                if name in space
            ]
        elif id(value) not in found and not (library and isinstance(value, FunctionType)):
            found[id(value)] = value
            if isinstance(value, FunctionType):
                names = list(dict.fromkeys(names_in(value)))
                used = [value.__globals__[name] for name in names if name in value.__globals__]
                used += [cell.cell_contents for cell in value.__closure__ or ()]
                pending += [(each, names) for each in (*used, *(value.__defaults__ or ()))]
    return list(found.values())


def fingerprint(roots: Iterable[object]) -> str:
    """It changes with the code or any constant, whichever file that comes from."""
    digest = hashlib.sha256()
    roots = tuple(roots)  # equal roots are reached once, but their places matter
    for value in (roots, *reachable(roots)):
        digest.update(repr(essence(value)).encode())
    return digest.hexdigest()[:20]


def essence(value: object) -> object:
    if isinstance(value, FunctionType):
        return essence(value.__code__)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, essence(value.co_consts)
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, tuple | frozenset):
        return [*map(essence, value if isinstance(value, tuple) else sorted(value, key=repr))]
    if isinstance(value, int | float | complex | str | bytes | np.generic | None):
        return value
    return getattr(value, "_fields", None) or getattr(value, "__name__", type(value).__name__)
