"""Machine code on disk. A missing, damaged or unwritable cache only costs a compilation."""

import gzip
import hashlib
import logging
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import llvmlite

from engine.files import write_whole
from engine.native.parts import Part
from engine.native.target import Target, common_targets, runs_here, this_computer
from engine.paths import ROOT, cache_folder
from engine.text import InputError

log = logging.getLogger(__name__)
SHIPPED = ROOT / "compiled"  # only the portable folder has it
RECIPE = (
    "native/compiler.py",
    "native/lowering.py",
    "native/pruning.py",
    "native/target.py",
    "kernel/layout.py",
    "kernel/state.py",
)


@cache
def recipe_for(target: Target) -> str:
    """Changes with anything that all machine code depends on. Each part has a fingerprint of its own as well."""
    system = target.triple.rstrip("0123456789.")  # macOS adds its version
    digest = hashlib.sha256(repr((system, *target[1:], llvmlite.__version__)).encode())
    for source in RECIPE:
        digest.update((ROOT / "engine" / source).read_bytes())
    return digest.hexdigest()[:20]


def name_of(part: Part, lanes: int, target: Target) -> Path:
    return Path(recipe_for(target), f"{part.name}-{part.fingerprint}-{lanes}.gz")


def path_of(part: Part, lanes: int) -> Path:
    return cache_folder() / name_of(part, lanes, this_computer())


def read(part: Part, lanes: int) -> bytes | None:
    shipped = filter(runs_here, common_targets() if SHIPPED.is_dir() else ())
    for path in (path_of(part, lanes), *(SHIPPED / name_of(part, lanes, target) for target in shipped)):
        with suppress(OSError, EOFError, zlib.error):
            if object_code := gzip.decompress(path.read_bytes()):  # gzip has a checksum
                return object_code
    return None


def write(path: Path, object_code: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, gzip.compress(object_code))
    except (OSError, InputError) as error:
        log.info("The compiled policy was not kept: %s", error)
