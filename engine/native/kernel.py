"""One policy's machine code, loaded and ready to call."""

import ctypes
from collections.abc import Callable, Sequence

import numpy as np

from engine.kernel.state import Setup, State
from engine.native import ENTRY

POINTERS = 2 + len(State._fields) + 3


class Kernel:
    def __init__(self, object_code: bytes) -> None:
        import llvmlite.binding as llvm

        from engine.native.target import target_machine

        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._engine.finalize_object()
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * POINTERS)
        self._entry = prototype(self._engine.get_function_address(ENTRY))

    def bind(self, state: State, given: Sequence[float]) -> Callable[[Setup], bool]:
        """The step loop on these arrays, which the caller keeps alive."""
        lengths = map(len, (state.changes, state.table, state.recent_rewards, state.script, state.marks))
        sizes = np.array(
            [state.cells.shape[1], *lengths, state.finals.shape[1], len(state.trace), len(state.truths)],
            np.int64,
        )
        extras = (np.zeros(len(Setup._fields)), np.array(given, float), sizes)
        # numba's calling convention: where the result goes, where an exception goes, the arguments.
        result, exception = np.zeros((2, 1), np.int64)
        addresses = [array.ctypes.data for array in (result, exception, *state, *extras)]

        def simulate(setup: Setup) -> bool:
            extras[0][:] = setup
            raised = self._entry(*addresses)
            return not raised and bool(result[0])

        return simulate
