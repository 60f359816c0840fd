"""Leverlab from Python: the command's digits, with no window.

>>> import leverlab
>>> result = leverlab.compare("testbed", runs=500, seed=1)
>>> result.table()["regret"]
"""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leverlab.interface import *  # noqa: F403

_HERE = Path(__file__).resolve().parent
HOME = _HERE if (_HERE / "engine").is_dir() else _HERE.parent  # installed, or in a checkout


def _provide_engine() -> None:
    """Policy files import `engine`. Only that name is taken, and the path is left alone."""
    file = HOME / "engine" / "__init__.py"
    if "engine" not in sys.modules and (spec := spec_from_file_location("engine", file)) and spec.loader:
        spec.loader.exec_module(sys.modules.setdefault("engine", module_from_spec(spec)))
    if Path(sys.modules["engine"].__file__ or "").resolve() != file:
        raise ImportError("Leverlab needs the module name “engine”, and another module has it already.")


_provide_engine()
__version__: str = sys.modules["engine"].VERSION

if not TYPE_CHECKING:  # so that the command does not wait for numpy before it has read its arguments

    def __getattr__(name: str) -> object:
        return getattr(import_module("leverlab.interface"), name)

    def __dir__() -> list[str]:
        return import_module("leverlab.interface").__all__
