"""Machine code on disk. A missing, damaged or unwritable cache only costs a compilation."""

import gzip
import hashlib
import logging
import sys
import zlib
from functools import cache
from pathlib import Path

import llvmlite

from engine.files import write_whole
from engine.paths import ROOT, cache_folder
from engine.policy import Policy
from engine.text import InputError

log = logging.getLogger(__name__)


@cache
def fingerprint() -> str:
    """Changes with anything that the machine code depends on."""
    from engine.native.target import processor

    digest = hashlib.sha256(repr((processor(), sys.platform, llvmlite.__version__)).encode())
    for folder in ("kernel", "native", "policies", "theory"):
        for source in sorted((ROOT / "engine" / folder).glob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:20]


def path_of(policy: Policy, lanes: int) -> Path:
    name = f"own-{policy.origin.fingerprint}" if policy.origin else policy.id
    return cache_folder() / fingerprint() / f"{name}-{lanes}.gz"


def read(policy: Policy, lanes: int) -> bytes | None:
    try:
        return gzip.decompress(path_of(policy, lanes).read_bytes()) or None  # gzip has a checksum
    except (OSError, EOFError, zlib.error):
        return None


def write(policy: Policy, lanes: int, object_code: bytes) -> None:
    path = path_of(policy, lanes)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, gzip.compress(object_code))
    except (OSError, InputError) as error:
        log.info("The compiled policy was not kept: %s", error)
