"""Compiles the step loop for one policy. Runs in the compile server, as it takes seconds."""

import dataclasses
import re
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import carray, types
from numba.extending import register_jitable
from numba.np.unsafe.ndarray import to_fixed_tuple

from engine.kernel import luck
from engine.kernel import state as at
from engine.kernel.loop import simulate
from engine.kernel.rules import Rules
from engine.kernel.state import Setup, State
from engine.native import ENTRY
from engine.native.target import target_machine
from engine.own.guard import guard_by_count
from engine.own.source import line_beyond_compiling, place_in, policy_from
from engine.policies import POLICIES
from engine.policy import Origin, Policy

# Division by zero gives infinity as it does in numpy.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
IN_EVERY_PROCESS = re.compile(
    r"llvm\..*|a?(sin|cos|tan)h?|atan2|exp(2|m1)?|log(2|10|1p)?|pow|sqrt|erfc?|hypot|fmod|lgamma"
)
FLOATS, KEYS = types.CPointer(types.float64), types.CPointer(types.uint64)
SIGNATURE = types.int64(
    *[FLOATS] * 2, *[KEYS] * 2, types.CPointer(types.uint16), *[FLOATS] * 12, types.CPointer(types.int64)
)


def answer_for(wanted: str | Origin, lanes: int) -> bytes | str:
    """The machine code of a built-in policy or a user's file, or the reason why there is none."""
    try:
        if isinstance(wanted, str):
            return machine_code(POLICIES[wanted], lanes)
        if found := line_beyond_compiling(wanted):
            return f"{place_in(wanted, found[0])}: {found[1]}"
        return machine_code(own_policy(wanted), lanes)
    except Exception as error:
        return f"{type(error).__name__}: {error}" if isinstance(wanted, str) else reason_in(wanted, error)


@cache
def own_policy(origin: Origin) -> Policy:
    return policy_from(origin, guard_by_count)


def reason_in(origin: Origin, error: Exception) -> str:
    """numba's report runs to pages. Its first mention of the file has the line."""
    report = re.sub(r"\x1b\[\d+m", "", str(error))
    name = re.escape(Path(origin.path).name)
    found = re.search(rf'{name}(?:", line | \()(\d+)', report)
    if not found:
        return f"{place_in(origin, None)}: {report.strip().splitlines()[0][:200]}"
    return f"{place_in(origin, int(found[1]))}: {origin.source.splitlines()[int(found[1]) - 1].strip()}"


def machine_code(policy: Policy, lanes: int) -> bytes:
    """An object file that exports ENTRY."""
    entry = numba.njit(SIGNATURE, **OPTIONS, no_cpython_wrapper=True)(entry_point(policy, lanes))
    compiled = entry.overloads[SIGNATURE.args]
    return optimised(compiled.library.get_llvm_str(), compiled.fndesc.mangled_name)


def entry_point(policy: Policy, lanes: int) -> Any:
    """`simulate` behind a C signature: the arrays of State, the setup, the parameters, the sizes."""
    rules, given_type = compilable_rules(policy), policy.given_type
    setup_size, given_size = len(Setup._fields), len(given_type._fields)

    def entry(  # type: ignore[no-untyped-def]
        cells, runs, keys, seed, recent_levers, recent_rewards, levers, truths, changes, table, script,
        marks, curves, finals, trace, setup, given, sizes,
    ):  # fmt: skip
        size = carray(sizes, 9)
        state = State(
            carray(cells, (at.CELL_ROWS, size[0], lanes)),
            carray(runs, (at.RUN_ROWS, lanes)),
            carray(keys, (luck.STREAMS, lanes)),
            carray(seed, 1),
            carray(recent_levers, (size[3], lanes)),
            carray(recent_rewards, (size[3], lanes)),
            carray(levers, (2, size[0])),
            carray(truths, (size[8], size[0])),
            carray(changes, (size[1], 3)),
            carray(table, size[2]),
            carray(script, size[4]),
            carray(marks, size[5]),
            carray(curves, (size[5], 3, at.CURVES)),
            carray(finals, (at.FINAL_ROWS, size[6])),
            carray(trace, (size[7], at.TRACED_ROWS)),
        )
        return simulate(
            rules,
            given_type(*to_fixed_tuple(carray(given, given_size), given_size)),
            state,
            Setup(*to_fixed_tuple(carray(setup, setup_size), setup_size)),
        )

    return entry


@cache
def compilable_rules(policy: Policy) -> Any:
    """The rules as a module, because numba resolves a module's attributes while it compiles."""
    rules = ModuleType("rules")
    for field in dataclasses.fields(Rules):
        setattr(rules, field.name, getattr(policy, field.name))
    for function in (simulate, *vars(rules).values()):
        make_compilable(function)
    return rules


_registered: set[FunctionType] = set()


def make_compilable(function: object) -> None:
    """Let numba call this function and those around it, so that none needs a decorator."""
    if isinstance(function, FunctionType) and function not in _registered:
        _registered.add(function)
        users_own = not function.__module__.startswith("engine.")
        register_jitable(**OPTIONS, _nrt=False, boundscheck=users_own)(function)
        for name in function.__code__.co_names:
            used = function.__globals__.get(name)
            for candidate in vars(used).values() if isinstance(used, ModuleType) else [used]:
                home = getattr(candidate, "__module__", None) or ""
                if home == function.__module__ or home.startswith("engine."):
                    make_compilable(candidate)


def optimised(assembly: str, entry_name: str) -> bytes:
    # Promise that the arrays do not overlap; without that, few loops are vectorised.
    header = re.compile(rf'^define .*@"?{re.escape(entry_name)}"?\(.*$', re.MULTILINE)
    assembly = header.sub(lambda line: re.sub(r"\bptr (?!noalias)", "ptr noalias ", line[0]), assembly)
    # The caller owns every array, so there are no references to count.
    module = llvm.parse_assembly(re.sub(r"^.* call void @NRT_..cref\(.*$", "", assembly, flags=re.MULTILINE))
    for value in (*module.functions, *module.global_variables):
        if value.name == entry_name:
            value.name = ENTRY
        elif not value.is_declaration:
            value.linkage = "internal"
            if value.is_function and b"noinline" not in b" ".join(value.attributes):
                value.add_function_attribute("alwaysinline")
    # Hoist even a large `if turn.win_lose` out of the loop over the lanes.
    llvm.set_option("", "--unswitch-threshold=400")
    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    for value in (*module.functions, *module.global_variables):
        if value.is_declaration and not IN_EVERY_PROCESS.fullmatch(value.name):
            raise NotImplementedError(f"it calls {value.name}")  # loading it would abort the app
    return bytes(machine.emit_object(module))
