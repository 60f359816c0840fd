import gzip
import sys

import pytest
from support import compiled

from engine.native import SOLO, cache
from engine.native.store import KernelStore
from engine.policies import POLICIES

GREEDY = POLICIES["greedy"]


@pytest.fixture
def object_code(monkeypatch, tmp_path):
    compiled(GREEDY)
    code = cache.read(GREEDY, SOLO)
    monkeypatch.setattr(cache, "path_of", redirecting(GREEDY, tmp_path / "cache" / "greedy.gz"))
    return code


def redirecting(policy, path, usual=cache.path_of):
    """Move one policy's file only: others may still be compiling in the background."""
    return lambda asked, lanes: path if (asked, lanes) == (policy, SOLO) else usual(asked, lanes)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-99], lambda data: data[:900] + b"?!" + data[902:]]
)
def test_a_damaged_cache_file_is_not_loaded(object_code, damage):
    cache.write(GREEDY, SOLO, object_code)
    assert cache.read(GREEDY, SOLO) == object_code
    cache.path_of(GREEDY, SOLO).write_bytes(damage(gzip.compress(object_code)))
    assert cache.read(GREEDY, SOLO) is None


def test_a_cache_that_cannot_be_written_still_gives_machine_code(object_code, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    store = KernelStore()
    assert store.request(GREEDY, SOLO).result()
    store.close()


def test_without_a_compiler_the_policy_is_interpreted(object_code, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    store = KernelStore()
    assert store.request(GREEDY, SOLO).result() is None
    assert store.why_interpreted(GREEDY)
