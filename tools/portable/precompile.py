"""Makes the machine code that the portable folder ships, so that its first launch waits for nothing."""

import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from engine.children import all_cores
from engine.native import SOLO, WIDE, cache
from engine.native.compiler import machine_code
from engine.native.parts import built_in_parts
from engine.native.target import common_targets


def hush() -> None:
    """LLVM remarks on every loop that it leaves as it is. An error still reaches the parent."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def write_part(folder: Path, index: int) -> None:
    part = built_in_parts()[index]
    for target in common_targets():
        for lanes in (SOLO, WIDE):
            cache.write(folder / cache.name_of(part, lanes, target), machine_code(part, lanes, target))


def main(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with ProcessPoolExecutor(min(all_cores(), 4), get_context("spawn"), hush) as pool:
        list(pool.map(partial(write_part, folder), range(len(built_in_parts()))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
