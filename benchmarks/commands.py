"""The commands and the Python interface, each at its usual size and at ten times it."""

import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import repeat

import leverlab
from benchmarks.harness import command_seconds, compile_everything, scratch_folder
from benchmarks.table import duration, write_table
from engine.policy_library import template_for
from tests.homework import FAULTS, hand_in_all

FOLDER = Path(scratch_folder())


def reviewing(pulls: int) -> float:
    dice = random.Random(1)
    rows = "".join(f"{dice.randint(1, 5)},{dice.randint(0, 1)}\n" for _pull in range(pulls))
    (game := FOLDER / "game.csv").write_text(f"lever,reward\n{rows}")
    return command_seconds("review", "quick-match", game, "--pulls", pulls, repeats=1)


def marking(files: int) -> float:
    """One in ten is faulty."""
    faults = list(FAULTS)[: files // 10]
    folder = hand_in_all(FOLDER / f"class-{files}", files - len(faults), faults)
    return command_seconds("tournament", folder, "--yes", "--seed", 1, repeats=1, cache=scratch_folder())


def command(*words: object) -> Callable[[int], float]:
    """The size is the last word."""
    return partial(command_seconds, *words)


def in_python(call: Callable[[int], object]) -> Callable[[int], float]:
    return lambda size: min(repeat(partial(call, size), number=1, repeat=3))


def hopeful(lever: leverlab.Lever, turn: leverlab.Turn, given: leverlab.Given) -> float:
    return lever.estimate + 0.3 / (lever.pulls + 1e-9)


FEATURES: dict[str, tuple[int, str, Callable[[int], float]]] = {
    "`compare visitors`": (1000, "runs", command("compare", "visitors", "--runs")),
    "`compare features`": (1000, "runs", command("compare", "features", "--runs")),
    "`compare late-news`": (1000, "runs", command("compare", "late-news", "--runs")),
    "`compare revenue`": (1000, "runs", command("compare", "revenue", "--runs")),
    "`compare thousand-levers`": (32, "runs", command("compare", "thousand-levers", "--runs")),
    "`compare figure-2-6 --sweep`": (2000, "runs", command("compare", "figure-2-6", "--sweep", "--runs")),
    "`compare testbed --per-run`": (
        10_000,
        "runs",
        command("compare", "testbed", "--per-run", FOLDER / "runs.csv", "--runs"),
    ),
    "`compare ten-slots --trace`": (
        10_000,
        "pulls",
        command("compare", "ten-slots", "--runs", 1, "--trace", 1, FOLDER / "pulls.csv", "--pulls"),
    ),
    "`compare testbed --plot`": (
        2000,
        "runs",
        command("compare", "testbed", "--plot", FOLDER / "a.pdf", "--runs"),
    ),
    "`split late-news`": (1000, "pulls", command("split", "late-news", "--pulls")),
    "`review`": (50, "pulls", reviewing),
    "`tournament`, from an empty cache": (6, "files", marking),
    "`leverlab.compare` with a policy from a cell": (
        1000,
        "runs",
        in_python(lambda runs: leverlab.compare("ten-slots", hopeful, runs=runs).runs()),
    ),
    "`leverlab.study` over three delays": (
        1000,
        "runs",
        in_python(lambda runs: leverlab.study("five-slots", vary={"delay": [0, 10, 100]}, runs=runs).table()),
    ),
    "`leverlab.trace`": (100_000, "pulls", in_python(lambda pulls: leverlab.trace("ten-slots", pulls=pulls))),
}


def first_waits() -> list[list[str]]:
    once = partial(command_seconds, repeats=1, cache=(cache := scratch_folder()))
    (policy := FOLDER / "mine.py").write_bytes(template_for(policy))
    return [
        [
            "`compare testbed`, with an empty cache",
            duration(once("compare", "testbed", cache=scratch_folder())),
        ],
        ["`check`, which compiles every policy for every kind of reward", duration(once("check"))],
        [
            "`compare testbed` with a new policy file",
            duration(once("compare", "testbed", "--policy", policy, cache=cache)),
        ],
    ]


def main() -> None:
    compile_everything()
    rows = [
        [name, f"{size:,} {unit}", duration(seconds_at(size)), duration(seconds_at(10 * size))]
        for name, (size, unit, seconds_at) in FEATURES.items()
    ]
    write_table("commands", ["", "Usual size", "Time", "At ten times the size"], rows)
    write_table("first waits", ["", "Time"], first_waits())


if __name__ == "__main__":
    main()
