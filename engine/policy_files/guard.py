"""Rewrites a policy file so that an endless loop raises an error, interpreted or compiled."""

import ast
import dis
from dataclasses import fields
from time import perf_counter
from types import CodeType, FunctionType

from engine.kernel.rules import Rules
from engine.policy import Policy
from engine.reach import names_in, reachable

CHECK_EVERY = 256
RULE_SECONDS, PREPARATION_SECONDS = 0.5, 4.0
MOST_COMPILED_TURNS = 5_000_000

START = "_leverlab_turns, _leverlab_began = 0, 0.0"
CHECK = f"""
_leverlab_turns += 1
if _leverlab_turns % {CHECK_EVERY} == 1:
    _leverlab_began = _leverlab_guard(_leverlab_turns, _leverlab_began, {{seconds}})
"""


class EndlessLoopError(BaseException):
    """Not an Exception, so that the loop's own `except Exception` cannot swallow it."""


def guard_by_clock(turns: int, began: float, seconds: float) -> float:
    if turns == 1:
        return perf_counter()
    if perf_counter() - began > seconds:
        raise EndlessLoopError
    return began


def guard_by_count(turns: int, began: float, seconds: float) -> float:
    """Machine code has no clock."""
    if turns > MOST_COMPILED_TURNS:
        raise RuntimeError
    return began


def unguarded_function(policy: Policy) -> CodeType | None:
    """One of the user's that could hang or crash the app as machine code, and so has to be interpreted.

    That is a loop in another file, a function that calls itself, or a `memory`, whose indices nothing checks.
    """
    assert policy.origin
    for function in reachable(getattr(policy, field.name) for field in fields(Rules)):
        if isinstance(function, FunctionType) and not function.__module__.startswith("engine."):
            code = function.__code__
            loops = any("BACKWARD" in step.opname for step in dis.get_instructions(code))
            recurs = function in reachable(function.__globals__.get(name) for name in names_in(function))
            if recurs or function is policy.memory or (loops and code.co_filename != policy.origin.path):
                return code
    return None


def statements(source: str, line: int) -> list[ast.stmt]:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt | ast.expr):
            node.lineno = node.end_lineno = line
    return tree.body


def add_guards(scope: ast.Module | ast.FunctionDef | ast.ClassDef) -> None:
    """Each scope counts the turns of all its loops together."""
    preparing = not isinstance(scope, ast.FunctionDef) or scope.name == "table"
    check = CHECK.format(seconds=PREPARATION_SECONDS if preparing else RULE_SECONDS)
    places = [place for place, statement in enumerate(scope.body) if guard_loops(statement, check)]
    if places:
        scope.body[places[0] : places[0]] = statements(START, scope.body[places[0]].lineno)


def guard_loops(node: ast.AST, check: str) -> bool:
    """True if there were any."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        add_guards(node)
        return False
    inner = [guard_loops(child, check) for child in ast.iter_child_nodes(node)]
    if isinstance(node, ast.While | ast.For):
        node.body[:0] = statements(check, node.lineno)
        return True
    return any(inner)
