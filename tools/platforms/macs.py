"""Emits every part for the Mac and checks its symbols; then plays the pinned traces on emulated Arm."""

import hashlib
import json
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

import numba
import numpy as np

from engine.kernel.layout import ARRAYS, FIELDS, SLOTS, header_of
from engine.kernel.state import TRACED, Steps
from engine.native import SOLO, WIDE
from engine.native.compiler import machine_code
from engine.native.parts import Part, built_in_parts, parts_for
from engine.native.target import Target
from engine.paths import ROOT
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.simulation.building import NOTHING_SHARED, setup_for, state_for
from engine.simulation.sizes import sizes_for

MAC = Target("arm64-apple-darwin23", "apple-m1")
EMULATED = Target("aarch64-unknown-linux-gnu", "apple-m1")  # the same instructions, in a file that qemu runs
IN_LIBSYSTEM = re.compile(r"_(mem(set|cpy|move|set_pattern16)|_?_?bzero|log|exp|pow|sqrt)")
SYMBOL_TABLE, UNDEFINED = 2, 1


def undefined_symbols(mach_o: bytes) -> Iterator[str]:
    start = 32
    for _command in range(struct.unpack_from("<I", mach_o, 16)[0]):
        kind, size, symbols, count, names = struct.unpack_from("<5I", mach_o, start)
        for place in range(symbols, symbols + 16 * count, 16) if kind == SYMBOL_TABLE else ():
            name, state = struct.unpack_from("<IB", mach_o, place)
            if state == UNDEFINED:
                yield mach_o[names + name :].partition(b"\0")[0].decode()
        start += size


def unloadable() -> Iterator[str]:
    for part in built_in_parts():
        for lanes in (SOLO, WIDE):
            for symbol in undefined_symbols(machine_code(part, lanes, MAC)):
                if not IN_LIBSYSTEM.fullmatch(symbol):
                    yield f"{part.name} needs {symbol}"


@cache
def arm_object(part: Part, folder: Path) -> Path:
    (path := folder / f"{part.name}.o").write_bytes(machine_code(part, SOLO, EMULATED))
    return path


@cache
def arm_program(parts: tuple[Part, ...], folder: Path) -> Path:
    slots = {step.name.upper(): FIELDS[f"steps.{step.name}"].slot for step in fields(Steps)}
    defined = [f"-D{name}={slot}" for name, slot in (slots | {"SLOTS": SLOTS}).items()]
    sources = [Path(__file__).with_name("arm_driver.c"), *(arm_object(part, folder) for part in parts)]
    program = folder / "+".join(part.name for part in parts)
    subprocess.run(["aarch64-linux-gnu-gcc", "-static", *defined, *sources, "-lm", "-o", program], check=True)
    return program


def driver_input(scenario: Scenario, run: int) -> bytes:
    entry = scenario.entries[0]
    state, _block = state_for(setup_for(scenario, entry, NOTHING_SHARED), sizes_for(scenario, entry), SOLO)
    state.table = np.array(
        entry.policy.table(entry.policy.givens.whole(state.setup.given), scenario.told)
    ).ravel()
    state.tally.trace = np.zeros((scenario.pulls, len(TRACED)))
    header, is_array, arrays = header_of(state), np.zeros(SLOTS, np.int64), bytearray()
    for field in ARRAYS:
        header[field.slot], is_array[field.slot] = 4 + 2 * SLOTS + len(arrays) // 8, 1
        arrays += attrgetter(field.path)(state).tobytes()
        arrays += bytes(-len(arrays) % 8)
    lead = np.array([scenario.pulls, run, header[FIELDS["tally.trace"].slot], state.tally.trace.size])
    return lead.tobytes() + header.tobytes() + is_array.tobytes() + arrays


def changed_traces(pinned: dict[str, Any], folder: Path) -> Iterator[str]:
    for case, digest in pinned["traces"].items():
        machine, batch, policy = case.split("/")
        table = {"machine": pinned["machines"][machine], "batch": int(batch), "policy": [{"id": policy}]}
        scenario = scenario_from_table(table | {"pulls": pinned["pulls"], "seed": pinned["seed"]})
        program = arm_program(parts_for(scenario.entries[0].policy, scenario.machine.family), folder)
        state = driver_input(scenario, pinned["run"])
        trace = subprocess.run(["qemu-aarch64", program], input=state, capture_output=True, check=True).stdout
        pinned_columns = np.frombuffer(trace).reshape(-1, len(TRACED))[:, : TRACED.index("segment")]
        if hashlib.sha256(pinned_columns.tobytes()).hexdigest()[:16] != digest:
            yield f"{case} gives other digits on Arm"


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pinned = json.loads((ROOT / "tests" / "stored" / "traces.json").read_text(encoding="utf-8"))
    if faults := [*unloadable(), *changed_traces(pinned, folder)]:
        sys.exit("\n".join(faults))
    print(
        f"numba {numba.__version__}: all {len(built_in_parts())} parts can be loaded on a Mac, "
        f"and {len(pinned['traces'])} traces keep their digits on emulated Arm."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
