"""Machine code, loaded and ready to call."""

import ctypes
from collections.abc import Iterable

import llvmlite.binding as llvm

from engine.kernel.interpreter import Span
from engine.kernel.layout import FIELDS, Header
from engine.native.parts import PREFIX, Part
from engine.native.target import this_computer

SIMULATE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_int64] * len(Span._fields))


class LoadedPart:
    def __init__(self, part: Part, object_code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_computer().machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._engine.finalize_object()
        self.addresses = {name: self._engine.get_function_address(PREFIX + name) for name in part.code}
        if not all(self.addresses.values()):
            raise RuntimeError(f"the machine code of {part.name} lacks a function")


class Kernel:
    """The loop, joined to a family's payout and perhaps a policy's rules."""

    def __init__(self, parts: Iterable[LoadedPart]) -> None:
        self._parts = list(parts)  # their code lives as long as they do
        self._steps = {name: address for part in self._parts for name, address in part.addresses.items()}
        self._simulate = SIMULATE(self._steps.pop("simulate"))

    def join(self, header: Header) -> None:
        for name, address in self._steps.items():
            header[FIELDS[f"steps.{name}"].slot] = address

    def simulate(self, header_address: int, span: Span) -> bool:
        return bool(self._simulate(header_address, *span))
