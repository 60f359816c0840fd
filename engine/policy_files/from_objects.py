"""Writes the policy file for a policy that was made in a notebook, so that it is guarded and compiled like any other."""

import ast
import inspect
import sys
from dataclasses import fields
from math import isfinite
from textwrap import dedent
from types import BuiltinFunctionType, FunctionType, LazyImportType, ModuleType
from typing import Any

import numpy as np

from engine.policy import Origin, Parameter, Policy
from engine.reach import LIBRARIES, names_in
from engine.text import InputError, Text, _

NAME = "policy"  # with its id, it stands where a file's name would


def origin_of(policy: Policy) -> Origin:
    scribe = Scribe()
    spelt = scribe.spelt(policy)
    lines = [
        "import numpy as _np",
        "from engine import policy as _engine",
        *scribe.lines,
        f"POLICY = {spelt}",
    ]
    return Origin(f"{NAME} {policy.id}".replace("/", "-"), "\n".join(lines))


class Scribe:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._bound: dict[str, object] = {}

    def spelt(self, value: Any) -> str:
        """An expression for the value. Whatever that needs is written into `lines` first."""
        if isinstance(value, Policy | Parameter):
            given = (each for each in fields(value) if getattr(value, each.name) is not each.default)
            arguments = (f"{each.name}={self.spelt(getattr(value, each.name))}" for each in given)
            return f"_engine.{type(value).__name__}({', '.join(arguments)})"
        if isinstance(value, Text):
            return repr(str(value))
        if isinstance(value, np.ndarray):
            return f"_np.array({self.spelt(value.tolist())}, {value.dtype.str!r})"
        if isinstance(value, float | np.floating):
            return repr(float(value)) if isfinite(value) else f"float('{value}')"
        if isinstance(value, bool | int | str | None | np.integer | np.bool_):
            return repr(value.item() if isinstance(value, np.generic) else value)
        if isinstance(value, tuple | list):
            items = "".join(f"{self.spelt(item)}, " for item in value)
            return f"({items})" if isinstance(value, tuple) else f"[{items}]"
        if isinstance(value, FunctionType) and not is_from_a_library(value):
            return self._function(value)
        name = f"_{len(self._bound)}"
        self._bind(name, value)
        return name

    def _bind(self, name: str, value: Any) -> None:
        if name in self._bound:
            if self._bound[name] is not value:
                raise InputError(
                    _("The policy uses two different things that are both called “{name}”.", name=name)
                )
            return
        self._bound[name] = value
        if isinstance(value, ModuleType):
            self.lines.append(f"import {value.__name__} as {name}")
        elif is_from_a_library(value):
            self.lines.append(f"from {home_of(value)} import {value.__name__} as {name}")
        elif isinstance(value, FunctionType) and value.__name__ == name:
            del self._bound[name]
            self._function(value)
        elif isinstance(
            value, FunctionType | Text | np.ndarray | np.generic | float | int | str | tuple | list | None
        ):
            self.lines.append(f"{name} = {self.spelt(value)}")
        else:
            raise InputError(
                _(
                    "The policy uses “{name}”, a {kind}. Here it can use only numbers, lists, arrays and functions.",
                    name=name,
                    kind=type(value).__name__,
                )
            )

    def _function(self, function: FunctionType) -> str:
        name, node = function.__name__, node_of(function)
        if isinstance(node, ast.FunctionDef):
            if self._bound.get(name) is function:
                return name
            if self._bound.setdefault(name, function) is not function:
                raise InputError(
                    _("The policy uses two different things that are both called “{name}”.", name=name)
                )
        used = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} & set(names_in(function))
        outer = {key: function.__globals__[key] for key in sorted(used) if key in function.__globals__}
        for key, value in (outer | dict(inspect.getclosurevars(function).nonlocals)).items():
            self._bind(key, value.resolve() if isinstance(value, LazyImportType) else value)
        node.args.defaults = [
            ast.parse(self.spelt(each), mode="eval").body for each in function.__defaults__ or ()
        ]
        if isinstance(node, ast.Lambda):
            return f"({ast.unparse(node)})"
        node.returns, node.decorator_list = None, []
        for argument in node.args.args:
            argument.annotation = None
        self.lines.append(ast.unparse(node))
        return name


def home_of(value: object) -> str:
    return "numpy" if isinstance(value, np.ufunc) else getattr(value, "__module__", None) or "random"


def is_from_a_library(value: object) -> bool:
    if not isinstance(value, FunctionType | BuiltinFunctionType | type | np.ufunc):
        return False
    home = home_of(value)
    known = home.partition(".")[0] in (*LIBRARIES, "engine", "scipy")
    return known and getattr(sys.modules.get(home), value.__name__, None) is value


def node_of(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    try:
        if function.__name__ != "<lambda>":
            (node,) = ast.parse(dedent(inspect.getsource(function))).body
            assert isinstance(node, ast.FunctionDef)
            return node
        tree = ast.parse("".join(inspect.findsource(function)[0]))
        (found,) = (
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.Lambda)
            and node.lineno == code.co_firstlineno
            and len(node.args.args) == code.co_argcount
        )
        return found
    except OSError, SyntaxError, ValueError:
        message = _(
            "The source of “{name}” cannot be found. Define it with def, in a notebook cell or a file."
        )
        raise InputError(message.format(name=function.__name__)) from None
