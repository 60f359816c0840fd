"""Teaches numba what a State is: one address, behind which every array and number can be found.

numba would pass each array as seven values at every call, which makes compiling several times slower.
Here each array also gets an alias class of its own, and that is what lets the loops be vectorised.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel import models
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import intrinsic, lower_builtin, lower_getattr_generic, register_model, type_callable
from numba.np.arrayobj import populate_array

from engine.kernel.dice import counter
from engine.kernel.givens import Givens
from engine.kernel.lanes import first_of
from engine.kernel.layout import FIELDS, Field
from engine.kernel.state import LANES, Shape, Step, take

WORD, DOUBLE = ir.IntType(64), ir.DoubleType()
ADDRESS = WORD.as_pointer()
HANDLE = ir.LiteralStructType(
    [ADDRESS, DOUBLE.as_pointer(), WORD]
)  # the header, the policy's table, the lanes
SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}
TABLE = types.Array(types.float64, 1, "C")
COUNTER = types.CPointer(types.float64)


class Handle(types.Type):  # type: ignore[misc]
    """A State, or whatever in it has this path."""

    def __init__(self, path: str) -> None:
        self.path, self.field = path, FIELDS.get(path)
        super().__init__(f"State({path})")

    def within(self, name: str) -> str:
        return f"{self.path}.{name}".lstrip(".")

    @property
    def item(self) -> Any:
        assert self.field
        return getattr(types, self.field.kind.dtype)


STATE = Handle("")


@register_model(Handle)
class HandleModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Handle) -> None:
        super().__init__(manager, kind, HANDLE)


def is_array(kind: Any) -> bool:
    return isinstance(kind, Handle) and kind.field is not None and isinstance(kind.field.kind, Shape)


def word(builder: Any, header: Any, slot: int, kind: Any = WORD) -> Any:
    value = builder.load(builder.bitcast(builder.gep(header, [WORD(slot)], inbounds=True), kind.as_pointer()))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def address(builder: Any, handle: Any, field: Field, kind: Any) -> Any:
    return word(builder, builder.extract_value(handle, 0), field.slot, kind.as_pointer())


@infer_getattr
class Attributes(AttributeTemplate):  # type: ignore[misc]
    key = Handle

    def generic_resolve(self, handle: Handle, name: str) -> Any:
        path = handle.within(name)
        if field := FIELDS.get(path):
            return TABLE if path == "table" else SCALARS.get(field.kind, Handle(path))
        return Handle(path) if any(other.startswith(f"{path}.") for other in FIELDS) else None


@lower_getattr_generic(Handle)
def attribute(context: Any, builder: Any, kind: Handle, handle: Any, name: str) -> Any:
    field, header = FIELDS.get(kind.within(name)), builder.extract_value(handle, 0)
    if name == "lanes":
        return builder.extract_value(handle, 2)
    if field and name == "table":
        table = context.make_array(TABLE)(context, builder)
        length = word(builder, header, field.slot + 1)
        populate_array(table, builder.extract_value(handle, 1), [length], [WORD(8)], WORD(8), meminfo=None)
        return table._getvalue()
    if field and field.kind in SCALARS:
        value = word(builder, header, field.slot, DOUBLE if field.kind is float else WORD)
        return builder.icmp_signed("!=", value, WORD(0)) if field.kind is bool else value
    return handle


@infer_global(operator.getitem)
class Reading(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, named: Any) -> Any:
        return arguments[0].item(*map(types.unliteral, arguments)) if is_array(arguments[0]) else None


@infer_global(operator.setitem)
class Writing(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, named: Any) -> Any:
        array, index, _value = arguments
        return types.none(array, types.unliteral(index), array.item) if is_array(array) else None


@infer_global(len)
class Length(AbstractTemplate):  # type: ignore[misc]
    def generic(self, arguments: Any, named: Any) -> Any:
        return types.int64(*arguments) if is_array(arguments[0]) else None


def cell(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (array, index_kind, *_rest), (handle, index, *_rest) = signature.args, values
    if width := array.field.kind.width:
        row, column = (
            context.cast(builder, value, kind, types.int64)
            for value, kind in zip(cgutils.unpack_tuple(builder, index, 2), index_kind, strict=True)
        )
        stride = builder.extract_value(handle, 2) if width == LANES else WORD(width)
        index = builder.add(builder.mul(row, stride, flags=["nsw"]), column, flags=["nsw"])
    return builder.gep(
        address(builder, handle, array.field, context.get_data_type(array.item)), [index], inbounds=True
    )


def set_alias_class(instruction: Any, array: Handle) -> Any:
    module = instruction.module
    own = module.add_metadata([array.path, module.add_metadata(["State"]), WORD(0)])
    instruction.set_metadata("tbaa", module.add_metadata([own, own, WORD(0)]))
    return instruction


@lower_builtin(operator.getitem, Handle, types.Any)
def read(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return set_alias_class(builder.load(cell(context, builder, signature, values)), signature.args[0])


@lower_builtin(operator.setitem, Handle, types.Any, types.Any)
def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    set_alias_class(builder.store(values[2], cell(context, builder, signature, values)), signature.args[0])
    return context.get_dummy_value()


@lower_builtin(len, Handle)
def length(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return word(builder, builder.extract_value(values[0], 0), signature.args[0].field.slot + 1)


@type_callable(take)
def type_of_take(context: Any) -> Any:
    return lambda step, state, t: types.boolean if step.field.kind is Step else None


@lower_builtin(take, Handle, Handle, types.Integer)
def call_step(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    step = address(builder, values[0], signature.args[0].field, ir.FunctionType(WORD, [ADDRESS, WORD]))
    return builder.icmp_signed(
        "!=", builder.call(step, [builder.extract_value(values[1], 0), values[2]]), WORD(0)
    )


@type_callable(counter)
def type_of_counter(context: Any) -> Any:
    return lambda: COUNTER


@lower_builtin(counter)
def new_counter(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return cgutils.alloca_once_value(builder, DOUBLE(0))


@type_callable(first_of)
def type_of_first(context: Any) -> Any:
    return lambda lanes: types.int64


@lower_builtin(first_of, types.int64)
def lowest_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], cgutils.true_bit)


def parameter_reader(givens: Givens) -> Any:
    """`givens.of`, in machine code."""
    given = types.NamedUniTuple(types.float64, len(givens.kind._fields), givens.kind)

    def load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = address(builder, values[0], FIELDS["setup.given"], WORD)
        levers = word(builder, builder.extract_value(values[0], 0), FIELDS["levers"].slot)
        members = [word(builder, numbers, place, DOUBLE) for place in range(len(given))]
        for order, place in enumerate(givens.listed):
            own = builder.gep(
                numbers, [builder.add(builder.mul(levers, WORD(order)), values[1])], inbounds=True
            )
            members[place] = set_alias_class(word(builder, own, len(given), DOUBLE), Handle("setup.given"))
        return context.make_tuple(builder, given, members)

    return intrinsic(lambda context, state, lever: (given(state, types.int64), load))


PROVIDED = (take, counter, first_of)  # functions whose Python is not what is compiled
