"""The processor that machine code is made for."""

import os
from functools import cache
from typing import NamedTuple

import llvmlite.binding as llvm

# Kinds of x86 processor that code can be made for in advance, the best first, with what each needs
X86_LEVELS = {
    "x86-64-v4": {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"},
    "x86-64-v3": {"avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe"},
    "x86-64-v2": {"sse4.2", "popcnt", "cx16"},
}


class Target(NamedTuple):
    triple: str
    processor: str
    features: str = ""

    @property
    def has_avx512(self) -> bool:
        return self.processor == "x86-64-v4" or "+avx512f" in self.features

    def machine(self) -> llvm.TargetMachine:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        target = llvm.Target.from_triple(self.triple)
        x86 = target.name.startswith("x86")
        # LLVM would leave half of Intel's widest vectors unused, which suits only code with few of them.
        features = ",".join(filter(None, (self.features, "-prefer-256-bit" * x86)))
        # The same relocation model as numba's own just-in-time compiler
        relocation = "static" if x86 else "default"
        return target.create_target_machine(self.processor, features, opt=3, reloc=relocation, jit=True)


@cache
def this_computer() -> Target:
    if lesser := os.environ.get("LEVERLAB_PROCESSOR"):  # to measure what an older one would do
        return Target(llvm.get_process_triple(), lesser)
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them everywhere; the name then implies them
        features = ""
    return Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)


def common_targets() -> list[Target]:
    """Between them they cover the computers that run this system, the fastest first."""
    triple = this_computer().triple
    if triple.startswith("x86_64"):
        return [Target(triple, level) for level in X86_LEVELS]
    return [Target(triple, "apple-m1" if "apple" in triple else "generic")]


def runs_here(target: Target) -> bool:
    features = {name[1:] for name in this_computer().features.split(",") if name.startswith("+")}
    return X86_LEVELS.get(target.processor, set()) <= features
