"""From the text of a policy file to its Policy, and from what goes wrong to a message with a line."""

import ast
import linecache
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.kernel.memory import average_or_step, discounted, sliding_window
from engine.kernel.notes import MOST_NOTES
from engine.kernel.regression import regression
from engine.kernel.rules import Rules, keep_note, never_forget, no_bounds
from engine.kernel.view import Lever, Outcome, Turn
from engine.paths import ROOT
from engine.policy import ENTRY_KEYS, Origin, Parameter, Policy
from engine.policy_files.arithmetic import (
    HELPERS,
    divides_by_a_written_zero,
    forgive_math,
    forgive_operators,
    soften_negative_powers,
)
from engine.policy_files.guard import EndlessLoopError, add_guards, guard_by_clock, guard_by_count
from engine.reach import fingerprint
from engine.text import InputError, _, suggestion

INSTALLED = (Path(sys.prefix), Path(sys.base_prefix), ROOT / "engine", ROOT / "gui")
NEEDED_BY_MEMORY: dict[object, str] = {
    average_or_step: "step",
    discounted: "discount",
    sliding_window: "window",
}
_importing = threading.Lock()


class TooSlow(InputError):
    """The policy hangs, as opposed to failing."""


def kind_of(error: BaseException) -> type[InputError]:
    return TooSlow if isinstance(error, EndlessLoopError | TooSlow) else InputError


def place_in(origin: Origin, line: int | None) -> str:
    name = Path(origin.path).name
    return _("{file}, line {line}", file=name, line=line) if line else name


def at_pull(fault: str, pull: int) -> str:
    return _("{fault} (at pull {pull:,})", fault=fault, pull=pull) if pull else fault


def complaint(origin: Origin, error: BaseException, line: int | None = None) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == origin.path]
    line, cause = frames[-1].lineno if frames else line, f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        line, cause = error.lineno, f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, EndlessLoopError):
        cause = _("This loop does not seem to end.")
    elif isinstance(error, SystemExit):
        cause = _("A policy may not end the program.")
    elif isinstance(error, AttributeError) and isinstance(error.obj, Lever | Turn | Outcome):
        cause = f"{cause}. {suggestion(error.name or '', error.obj._fields)}"
    elif isinstance(error, InputError):
        if str(error).startswith(place_in(origin, None)):
            return str(error)
        cause = str(error)
    return f"{place_in(origin, line)}: {cause}"


@contextmanager
def complaints(origin: Origin) -> Iterator[None]:
    """Whatever the file raises in here, even SystemExit, becomes a message that names its line."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise kind_of(error)(complaint(origin, error)) from error


@contextmanager
def fresh_imports() -> Iterator[list[str]]:
    """The user's other files are read anew each time. It gives their paths, once it is over."""
    helpers: list[str] = []
    with _importing:
        known, path, cached = set(sys.modules), sys.path.copy(), sys.dont_write_bytecode
        sys.dont_write_bytecode = True  # a .pyc misses an edit that is made within a second
        laziness = sys.get_lazy_imports_filter()
        sys.set_lazy_imports_filter(lambda *_names: False)  # what is imported later would escape every check
        try:
            yield helpers
        finally:
            sys.path[:], sys.dont_write_bytecode = path, cached
            sys.set_lazy_imports_filter(laziness)
            for name in sys.modules.keys() - known:
                file = getattr(sys.modules[name], "__file__", None) or ""
                if (
                    file.endswith(".py")
                    and "-packages" not in file
                    and not any(map(Path(file).is_relative_to, INSTALLED))
                ):
                    helpers.append(file)
                    del sys.modules[name]


def module_from(origin: Origin, for_compiling: bool = False) -> ModuleType:
    """This runs the file."""
    module = ModuleType("own_policy")
    guard = guard_by_count if for_compiling else guard_by_clock
    vars(module).update(HELPERS, __file__=origin.path, _leverlab_guard=guard)
    linecache.cache[origin.path] = (len(origin.source), None, origin.source.splitlines(True), origin.path)
    with complaints(origin), fresh_imports() as helpers:
        tree = ast.parse(origin.source, origin.path)
        soften_negative_powers(tree)
        if not for_compiling:
            forgive_operators(tree)
        add_guards(tree)
        exec(compile(tree, origin.path, "exec"), vars(module))
    # Before `math` is swapped, so that the fingerprint is that of what will be compiled
    rules = [getattr(vars(module).get("POLICY"), field.name, None) for field in fields(Rules)]
    vars(module).update(_leverlab_helpers=tuple(sorted(helpers)), _leverlab_fingerprint=fingerprint(rules))
    if not for_compiling:
        forgive_math(vars(module))
    return module


def policy_in(module: ModuleType, origin: Origin) -> Policy:
    with complaints(origin):
        policy = checked(vars(module).get("POLICY"))

    def answerable(function: Any) -> Any:
        return complaints(origin)(function) if callable(function) else function

    parameters = [
        replace(
            each,
            default=answerable(each.default),
            slider=answerable(each.slider),
            refusal=answerable(each.refusal),
        )
        for each in policy.parameters
    ]
    found = origin._replace(fingerprint=module._leverlab_fingerprint, helpers=module._leverlab_helpers)
    # A built-in policy that was copied and then changed may no longer keep its promises.
    policy = replace(policy, steady=False, rising=False, bounds=no_bounds, second_look=False)
    return replace(policy, origin=found, parameters=tuple(parameters), refusal=answerable(policy.refusal))


def policy_from(origin: Origin, for_compiling: bool = False) -> Policy:
    return policy_in(module_from(origin, for_compiling), origin)


def checked(policy: object) -> Policy:
    if not isinstance(policy, Policy):
        raise InputError(_("The file must end with POLICY = Policy(…), as the template does."))
    if not isinstance(policy.id, str) or not policy.id:
        raise InputError(_("The policy's id must be text in quotes."))
    if not isinstance(policy.parameters, tuple | list) or not all(
        isinstance(each, Parameter) for each in policy.parameters
    ):
        raise InputError(_("“parameters” must be a list of Parameter(…)."))
    for parameter in policy.parameters:
        if parameter.name in (*ENTRY_KEYS, "pulls", "sd", "arms"):
            raise InputError(
                _("A parameter cannot be called “{name}”: scenarios use that key.", name=parameter.name)
            )
        if not callable(parameter.default):
            parameter.checked(parameter.stored(parameter.default))
    needed = NEEDED_BY_MEMORY.get(policy.memory)
    if needed and all(parameter.name != needed for parameter in policy.parameters):
        raise InputError(_("This “memory” needs a parameter called “{name}”.", name=needed))
    for field in fields(Rules):
        if field.type not in (bool, int) and not callable(getattr(policy, field.name)):
            raise InputError(_("“{key}” must be a function.", key=field.name))
    if not isinstance(policy.notes, int) or not 1 <= policy.notes <= MOST_NOTES:
        raise InputError(_("“notes” must be a whole number from 1 to {most}.", most=MOST_NOTES))
    if policy.notes > 1 and policy.learn is keep_note:
        raise InputError(_("A policy with several “notes” needs a “learn” that returns them."))
    if policy.forget is not never_forget and policy.memory in (sliding_window, regression):
        raise InputError(_("This “memory” cannot forget a single lever, so the policy can have no “forget”."))
    return policy


def line_beyond_compiling(origin: Origin) -> int | None:
    """numba accepts these, but their machine code would need numba itself to run, or would hide a mistake."""
    for function in ast.parse(origin.source).body:
        if isinstance(function, ast.FunctionDef) and function.name not in ("table", "explain"):
            for node in ast.walk(function):
                word = getattr(node, "id", None) or getattr(node, "attr", None)
                if isinstance(node, ast.expr) and (
                    word in ("print", "random") or divides_by_a_written_zero(node)
                ):
                    return node.lineno
    return None
