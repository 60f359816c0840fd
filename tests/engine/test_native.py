import gzip
import hashlib
import json
import sys
from dataclasses import replace

import pytest
from support import STORED, at, compiled, trace

from engine.native import SOLO, cache
from engine.native.parts import built_in_parts, parts_for
from engine.native.store import KernelStore
from engine.policies import POLICIES
from engine.rewards import FAMILIES
from engine.scenarios.reading import scenario_from_table

GREEDY, WIN_LOSE = POLICIES["greedy"], FAMILIES["bernoulli"]
PART = parts_for(GREEDY, WIN_LOSE)[-1]
PINNED = json.loads((STORED / "traces.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", PINNED["traces"])
def test_every_pull_is_as_in_the_first_release(case):
    machine, batch, policy = case.split("/")
    table = {"machine": PINNED["machines"][machine], "batch": int(batch), "policy": [{"id": policy}]}
    scenario = scenario_from_table(table | {"pulls": PINNED["pulls"], "seed": PINNED["seed"]})
    pulls = trace(scenario, PINNED["run"], fast=True)
    assert hashlib.sha256(pulls[:, : at.SEGMENT].tobytes()).hexdigest()[:16] == PINNED["traces"][case]


def test_policies_and_families_add_up_and_do_not_multiply():
    assert {part.policy.id for part in built_in_parts() if part.policy and part.family} == {
        "thompson",
        *("kl-ucb", "bayes-ucb", "imed", "top-two-thompson", "change-point-ucb"),
    }


def test_machine_code_is_kept_by_what_the_rules_do_and_not_by_their_name():
    impostor = parts_for(replace(GREEDY, score=POLICIES["ucb"].score), WIN_LOSE)[-1]
    assert cache.path_of(impostor, SOLO) != cache.path_of(PART, SOLO)


@pytest.fixture
def object_code(monkeypatch, tmp_path):
    compiled(GREEDY)
    code, usual = cache.read(PART, SOLO), cache.path_of
    # Move one file only: others may still be compiling in the background.
    moved = tmp_path / "cache" / "greedy.gz"
    monkeypatch.setattr(cache, "path_of", lambda *wanted: moved if wanted == (PART, SOLO) else usual(*wanted))
    return code


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-99], lambda data: data[:500] + b"?!" + data[502:]]
)
def test_a_damaged_cache_file_is_not_loaded(object_code, damage):
    cache.write(cache.path_of(PART, SOLO), object_code)
    assert cache.read(PART, SOLO) == object_code
    cache.path_of(PART, SOLO).write_bytes(damage(gzip.compress(object_code)))
    assert cache.read(PART, SOLO) is None


def test_a_cache_that_cannot_be_written_still_gives_machine_code(object_code, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    store = KernelStore()
    assert store.request(GREEDY, WIN_LOSE, SOLO).result()
    store.close()


def test_without_a_compiler_the_policy_is_interpreted(object_code, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    store = KernelStore()
    assert store.request(GREEDY, WIN_LOSE, SOLO).result() is None
    assert store.why_interpreted(GREEDY)
