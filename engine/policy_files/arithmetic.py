"""Makes a policy file's arithmetic the same whether it is interpreted or compiled.

Machine code gives infinity or NaN where Python would raise an error, as in 1 / 0.0 or log(0).
"""

import ast
import math
import operator
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

OPERATORS = {
    ast.Div: (operator.truediv, np.divide),
    ast.FloorDiv: (operator.floordiv, np.floor_divide),
    ast.Mod: (operator.mod, np.mod),
    ast.Pow: (operator.pow, np.power),
}
FUNCTIONS = (
    "log",
    "log2",
    "log10",
    "log1p",
    "sqrt",
    "exp",
    "expm1",
    "sinh",
    "cosh",
    "fmod",
    "sin",
    "cos",
    "tan",
)
NUMPY_NAMES = {name: name for name in FUNCTIONS} | {"pow": "power", "asin": "arcsin", "acos": "arccos"}


def forgiving(usual: Callable[..., Any], as_machine_code: Callable[..., Any]) -> Callable[..., Any]:
    def calculate(*numbers: Any) -> Any:
        try:
            value = usual(*numbers)
        except ArithmeticError, ValueError:
            if len(numbers) != as_machine_code.nin or not all(isinstance(n, int | float) for n in numbers):  # type: ignore[attr-defined]
                raise
            with np.errstate(all="ignore"):
                return as_machine_code(*map(float, numbers))
        return math.nan if isinstance(value, complex) and complex not in map(type, numbers) else value

    return calculate


HELPERS = {f"_leverlab_{kind.__name__}": forgiving(*pair) for kind, pair in OPERATORS.items()}
FORGIVING = {
    getattr(math, name): forgiving(getattr(math, name), getattr(np, it)) for name, it in NUMPY_NAMES.items()
}
FORGIVING_MATH = ModuleType("math")
vars(FORGIVING_MATH).update(
    {name: FORGIVING.get(value, value) for name, value in vars(math).items() if name[0] != "_"}
)


def divides_by_a_written_zero(node: ast.AST) -> bool:
    """That can only be a mistake, so it stays an error."""
    dividing = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod)
    return dividing and isinstance(right := getattr(node, "right", None), ast.Constant) and right.value == 0


class Forgiving(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if type(node.op) not in OPERATORS or divides_by_a_written_zero(node):
            return node
        return ast.copy_location(call_for(node.op, node.left, node.right), node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if type(node.op) not in OPERATORS or not isinstance(node.target, ast.Name):
            return node
        value = call_for(node.op, ast.Name(node.target.id, ast.Load()), node.value)
        return ast.copy_location(ast.Assign([node.target], value), node)


def call_for(kind: ast.operator, left: ast.expr, right: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"_leverlab_{type(kind).__name__}", ast.Load()), [left, right], [])


def forgive_operators(tree: ast.Module) -> None:
    """Only in what may be compiled: a table is plain Python."""
    for node in tree.body:
        if getattr(node, "name", "") not in ("table", "explain"):
            ast.fix_missing_locations(Forgiving().visit(node))


def soften_negative_powers(tree: ast.Module) -> None:
    """numba raises an error for 0.0 ** -1, but not for 0.0 ** -1.0."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.BinOp(op=ast.Pow(), right=exponent)
                | ast.Call(func=ast.Name("pow") | ast.Attribute(attr="pow"), args=[_, exponent])
            ):
                match exponent:
                    case ast.UnaryOp(ast.USub(), ast.Constant(int(power)) as written):
                        written.value = float(power)


def forgive_math(names: dict[str, Any]) -> None:
    for name, value in names.items():
        if value is math or (callable(value) and getattr(value, "__module__", "") == "math"):
            names[name] = FORGIVING_MATH if value is math else FORGIVING.get(value, value)
