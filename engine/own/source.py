"""From the text of a policy file to its Policy, and from what goes wrong to a message with a line."""

import ast
import hashlib
import linecache
import traceback
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from types import ModuleType

import numpy as np

from engine.kernel.rules import Rules
from engine.own.guard import EndlessLoopError, add_guards, guard_by_clock
from engine.policy import Origin, Parameter, Policy
from engine.text import InputError, _


def place_in(origin: Origin, line: int | None) -> str:
    name = Path(origin.path).name
    return _("{file}, line {line}", file=name, line=line) if line else name


def complaint(origin: Origin, error: BaseException, line: int | None = None) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == origin.path]
    line = frames[-1].lineno if frames else line
    if isinstance(error, SyntaxError):
        line, cause = error.lineno, f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, EndlessLoopError):
        cause = _("This loop does not seem to end.")
    elif isinstance(error, SystemExit):
        cause = _("A policy may not end the program.")
    else:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{place_in(origin, line)}: {cause}"


def policy_from(origin: Origin, guard: Callable[[int, float, float], float] = guard_by_clock) -> Policy:
    """This runs the file."""
    module = ModuleType("own_policy")
    vars(module).update(__file__=origin.path, _leverlab_guard=guard)
    linecache.cache[origin.path] = (len(origin.source), None, origin.source.splitlines(True), origin.path)
    try:
        tree = ast.parse(origin.source, origin.path)
        add_guards(tree)
        exec(compile(tree, origin.path, "exec"), vars(module))
        policy = checked(vars(module).get("POLICY"))
    except BaseException as error:
        raise InputError(complaint(origin, error)) from error
    return replace(policy, origin=origin._replace(fingerprint=fingerprint_of(origin, module)))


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
        if parameter.name in ("id", "label", "sweep", "pulls", "sd", "arms"):
            raise InputError(
                _("A parameter cannot be called “{name}”: scenarios use that key.", name=parameter.name)
            )
        if not callable(parameter.default):
            parameter.checked(parameter.stored(parameter.default))
    for field in fields(Rules):
        if field.name != "softmax" and not callable(getattr(policy, field.name)):
            raise InputError(_("“{key}” must be a function.", key=field.name))
    return policy


def fingerprint_of(origin: Origin, module: ModuleType) -> str:
    """The source and its constants, which machine code takes in as they are, wherever they came from."""
    digest = hashlib.sha256(origin.source.encode())
    for name, value in vars(module).items():
        if not name.startswith("_leverlab") and isinstance(value, int | float | tuple | np.ndarray):
            digest.update(value.tobytes() if isinstance(value, np.ndarray) else repr(value).encode())
    return digest.hexdigest()[:24]


def line_beyond_compiling(origin: Origin) -> tuple[int, str] | None:
    """numba accepts these, but their machine code would need numba itself to run."""
    functions = [node for node in ast.parse(origin.source).body if isinstance(node, ast.FunctionDef)]
    for node in (
        node
        for function in functions
        if function.name not in ("table", "explain")
        for node in ast.walk(function)
    ):
        word = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
        if word in ("print", "random") and isinstance(node, ast.expr):
            return node.lineno, word
    return None
