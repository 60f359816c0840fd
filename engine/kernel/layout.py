"""The fields of a State as a flat list, and the header of addresses and numbers through which machine code finds them."""

import ctypes
import struct
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from operator import attrgetter
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from engine.kernel.state import LANES, Shape, State, Step


class Field(NamedTuple):
    path: str  # such as "world.mean"
    kind: Any  # int, float, bool, Step, or the Shape of an array
    slot: int  # in the header. An array takes two: its address and its length
    of: Callable[[State], Any]


def leaves(group: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for each in fields(group):
        if is_dataclass(each.type):
            yield from leaves(each.type, f"{prefix}{each.name}.")
        elif each.type in (int, float, bool, Step):
            yield prefix + each.name, each.type
        else:
            yield (
                prefix + each.name,
                next((it for it in get_args(each.type) if isinstance(it, Shape)), Shape()),
            )


FIELDS = {
    path: Field(path, kind, 2 * place, attrgetter(path)) for place, (path, kind) in enumerate(leaves(State))
}
SLOTS = 2 * len(FIELDS)
ARRAYS = [field for field in FIELDS.values() if isinstance(field.kind, Shape)]
Header = NDArray[np.int64]
START = ctypes.c_char * 0


def address_of(array: NDArray[Any]) -> int:
    """It must be writable and in one piece. numpy's own ways take four times as long."""
    return ctypes.addressof(START.from_buffer(array))


def header_of(state: State) -> Header:
    """The steps' addresses are left for the caller to fill in."""
    header = np.zeros(SLOTS, np.int64)
    for field in FIELDS.values():
        if field.kind is not Step:
            enter(header, state, field)
    return header


def enter(header: Header, state: State, field: Field) -> None:
    value = field.of(state)
    if isinstance(shape := field.kind, Shape):
        # Machine code checks nothing, so a wrong array must not get this far.
        row = () if not shape.width else (state.lanes if shape.width == LANES else shape.width,)
        if value.dtype != shape.dtype or value.shape[1:] != row:
            raise TypeError(f"{field.path} has the wrong type or shape")
        header[field.slot], header[field.slot + 1] = address_of(value), len(value)
    else:
        header[field.slot] = struct.unpack("q", struct.pack("d", value))[0] if field.kind is float else value
