"""Compiles one part of the step loop. It runs in a compile server, as importing numba alone takes a while."""

import re
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core.codegen import CPUCodeLibrary
from numba.core.cpu import CPUContext
from numba.core.rewrites import register_rewrite
from numba.extending import register_jitable

from engine.kernel import bounds, machine
from engine.kernel.lanes import HANDFUL
from engine.kernel.layout import FIELDS, SLOTS
from engine.kernel.rules import RULE_NAMES
from engine.native.lowering import ADDRESS, DOUBLE, HANDLE, PROVIDED, STATE, WORD, parameter_reader, word
from engine.native.parts import FAMILY_NAMES, PREFIX, Part
from engine.native.pruning import FlagsAsConstants
from engine.native.target import Target
from engine.reach import reachable

# Division by zero gives infinity as it does in numpy.
OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "_nrt": False,
    "forceinline": True,  # a call would keep the loop around it from being vectorised
}
LOOSE_ROUNDING = {"contract", "arcp", "afn"}
# What the C library of every system has, and what LLVM may call in its place on one of them
IN_EVERY_PROCESS = re.compile(
    r"llvm\..*|a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|sqrtf?|erfc?|_?hypot|fmod|lgamma|memset_pattern16"
)
register_rewrite("before-inference")(FlagsAsConstants)


@cache
def skip_numbas_own_backend() -> None:
    """numba would link, optimise and emit every function by itself. Only the whole part needs that."""
    CPUCodeLibrary.finalize = lambda library: setattr(library, "_finalized", True)
    CPUCodeLibrary._optimize_functions = lambda library, module: None
    CPUContext.get_executable = lambda *details: [].copy  # any built-in function will do, if it is unique


def machine_code(part: Part, lanes: int, target: Target) -> bytes:
    """An object file that exports each of the part's functions as `int64 f(int64 *header, int64 ...)`."""
    functions = typed(part)
    module = llvm.parse_assembly(c_entries(functions, lanes))
    libraries = [compiled.library for compiled in functions.values()]
    for library in libraries:
        libraries += [each for each in dict.fromkeys(library._linking_libraries) if each not in libraries]
    for library in libraries:
        module.link_in(library._final_module, preserve=True)
    width, interleave = vector_shape(part, target) if lanes > 1 else (0, 0)
    llvm.set_option("", f"--force-vector-width={width}")
    llvm.set_option("", f"--force-vector-interleave={interleave}")
    return optimised(module, target)


def vector_shape(part: Part, target: Target) -> tuple[int, int]:
    """How many lanes go in one vector, and how many vectors are under way together. 0 leaves it to LLVM."""
    if not part.policy:
        return 0, 4
    # LLVM goes by the widest numbers in a loop, and bounds mostly use narrow ones.
    # It also undervalues having long chains of arithmetic side by side.
    return (HANDFUL, 1) if part.policy.has_bounds else (8 if target.has_avx512 else 4, 4)


@cache
def typed(part: Part) -> dict[str, Any]:
    """numba's work, which serves for any number of lanes and any processor."""
    skip_numbas_own_backend()
    results = {}
    for name, function in functions_of(part).items():
        arguments = (STATE, *[types.int64] * (function.__code__.co_argcount - 1))
        make_compilable(function)
        results[name] = numba.njit(types.boolean(*arguments), **OPTIONS)(function).overloads[arguments]
    return results


def functions_of(part: Part) -> dict[str, Callable[..., bool]]:
    family = as_module(part.family, FAMILY_NAMES)
    if not part.policy:
        return {"pay": lambda state, t: machine.pay(family, state, t)} if part.family else part.code
    rules, given = as_module(part.policy, RULE_NAMES), ModuleType(f"given{id(part.policy)}")
    vars(given)["of"] = parameter_reader(part.policy.givens)

    def bound(step: Any) -> Callable[..., bool]:
        return lambda state, t: step(rules, family, given, state, t)

    return {name: bound(step) for name, step in part.code.items()}


@cache
def as_module(source: object, names: tuple[str, ...]) -> Any:
    """numba resolves a module's attributes while it compiles."""
    module = ModuleType(f"{names[0]}{id(source)}")
    for name in names if source else ():
        setattr(module, name, value := getattr(source, name))
        make_compilable(value)
    return module


_registered: set[object] = {*PROVIDED}


def make_compilable(root: object) -> None:
    """Let numba call this function and those that it uses, so that none needs a decorator."""
    for function in reachable([root]):
        if isinstance(function, FunctionType) and function not in _registered:
            _registered.add(function)
            users_own = not function.__module__.startswith("engine.")
            loose = LOOSE_ROUNDING if function.__module__ == bounds.__name__ else False
            register_jitable(**OPTIONS, boundscheck=users_own, fastmath=loose)(function)


def c_entries(functions: dict[str, Any], lanes: int) -> str:
    module = ir.Module()
    module.triple = llvm.get_process_triple()
    for name, compiled in functions.items():
        add_c_entry(module, PREFIX + name, compiled, lanes)
    return str(module)


def add_c_entry(module: Any, name: str, compiled: Any, lanes: int) -> None:
    """It returns 1 if the function returned True, and 0 if that returned False or raised an error."""
    context, kinds = compiled.target_context, compiled.signature.args
    numbers = [WORD] * (len(kinds) - 1)
    # A function of its own can promise that nothing else writes to the header or the table.
    inner = ir.Function(
        module, ir.FunctionType(WORD, [ADDRESS, DOUBLE.as_pointer(), *numbers]), f"inner_{name}"
    )
    header, table, *rest = inner.args
    for argument in (header, table):
        argument.add_attribute("noalias")
    builder, handle = ir.IRBuilder(inner.append_basic_block()), HANDLE(ir.Undefined)
    for place, value in enumerate((header, table, WORD(lanes))):
        handle = builder.insert_value(handle, value, place)
    function = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, function, types.boolean, kinds, [handle, *rest])
    builder.ret(builder.zext(builder.select(status.is_error, result.type(0), result), WORD))

    entry = ir.Function(module, ir.FunctionType(WORD, [ADDRESS, *numbers]), name)
    header, *rest = entry.args
    # So that an address may be read before the branch that needs it, and outside any loop
    header.attributes.dereferenceable, header.attributes.align = 8 * SLOTS, 8
    builder = ir.IRBuilder(entry.append_basic_block())
    table = word(builder, header, FIELDS["table"].slot, DOUBLE.as_pointer())
    builder.ret(builder.call(inner, [header, table, *rest]))


def optimised(module: Any, target: Target) -> bytes:
    target_machine = target.machine()
    module.triple, module.data_layout = target_machine.triple, str(target_machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and not value.name.startswith(PREFIX):
            value.linkage = "internal"

    # Hoist even a large `if turn.win_lose` out of the loop over the lanes.
    llvm.set_option("", "--unswitch-threshold=400")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    builder = llvm.create_pass_builder(target_machine, tuning)
    builder.getModulePassManager().run(module, builder)
    for value in (*module.functions, *module.global_variables):
        if value.is_declaration and not IN_EVERY_PROCESS.fullmatch(value.name):
            raise NotImplementedError(f"it calls {value.name}")  # loading it would abort the app
    return bytes(target_machine.emit_object(module))
