"""Spares numba the branches that a policy never takes, which would be most of the work of compiling it."""

from typing import Any

from numba import types
from numba.core import ir
from numba.core.ir_utils import get_definition, guard
from numba.core.rewrites import Rewrite


class FlagsAsConstants(Rewrite):  # type: ignore[misc]
    """Turns the likes of `rules.has_bounds` into True or False. numba then drops what cannot be reached."""

    def __init__(self, state: Any) -> None:
        self.argument_types = state.args

    def match(self, function: Any, block: Any, *known_types: Any) -> bool:
        self.block = block
        found = ((line, self._value_of(function, line.value)) for line in block.find_insts(ir.Assign))
        self.flags = [(line, value) for line, value in found if isinstance(value, bool)]
        return bool(self.flags)

    def apply(self) -> Any:
        for line, value in self.flags:
            line.value = ir.Const(value, line.loc)
        return self.block

    def _value_of(self, function: Any, expression: Any) -> object:
        if isinstance(expression, ir.Expr) and expression.op == "getattr":
            owner = guard(get_definition, function, expression.value)
            if isinstance(owner, ir.Arg) and isinstance(
                kind := self.argument_types[owner.index], types.Module
            ):
                return getattr(kind.pymod, expression.attr)
        return None
