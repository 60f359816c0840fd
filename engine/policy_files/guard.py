"""Rewrites a policy file so that an endless loop raises an error, interpreted or compiled."""

import ast
from time import perf_counter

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
