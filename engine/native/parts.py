"""The pieces that are compiled apart: the loop, each family's payout, and each policy's rules."""

import dataclasses
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import FunctionType

from engine.kernel import extras, machine, policy_steps
from engine.kernel.loop import simulate
from engine.kernel.rules import RULE_NAMES
from engine.kernel.top import count_the_top
from engine.kernel.view import FamilyRules
from engine.policies import BUILT_IN
from engine.policy import Policy
from engine.reach import fingerprint, names_in, reachable
from engine.rewards import FAMILIES
from engine.rewards.family import Family

PREFIX = "leverlab_"
FAMILY_NAMES = tuple(field.name for field in dataclasses.fields(FamilyRules))


@dataclass(frozen=True)
class Part:
    """With neither, it is the loop. A policy has a family only if its rules call one."""

    policy: Policy | None = None
    family: Family | None = None
    extras: bool = False

    @property
    def name(self) -> str:
        policy = ["own" if self.policy.origin else self.policy.id] if self.policy else []
        return "-".join(policy + ([self.family.id] if self.family else [])) or (
            "extras" if self.extras else "loop"
        )

    @property
    def code(self) -> dict[str, Callable[..., bool]]:
        """What it exports."""
        if self.policy:
            return {name: getattr(policy_steps, name) for name in ("score", "remember", "believe")}
        if self.extras:
            return {"extras": extras.extras}
        return {"pay": machine.pay} if self.family else {"simulate": simulate, "count_the_top": count_the_top}

    @cached_property
    def fingerprint(self) -> str:
        code: list[object] = [*self.code.values()]
        if policy := self.policy:
            rules = [policy.origin.fingerprint] if policy.origin else rules_of(policy, RULE_NAMES)
            code += [*rules, policy.softmax, policy.read_note, policy.write_note, tuple(policy.givens)]
        if self.family:
            code += rules_of(self.family, FAMILY_NAMES)
        return fingerprint(code)


def rules_of(source: object, names: tuple[str, ...]) -> list[object]:
    return [getattr(source, name) for name in names]


@lru_cache(maxsize=1024)
def parts_for(policy: Policy | None, family: Family, with_extras: bool = False) -> tuple[Part, ...]:
    """What it takes to play. A person needs no policy."""
    shared = (LOOP, shared_part(None, family), *[EXTRAS] * with_extras)
    if not policy:
        return shared
    functions = [each for each in reachable(rules_of(policy, RULE_NAMES)) if isinstance(each, FunctionType)]
    calls_family = any("family" in names_in(function) for function in functions)
    return (*shared, shared_part(policy, family if calls_family else None))


def built_in_parts() -> list[Part]:
    pairs = itertools.product(BUILT_IN.values(), FAMILIES.values())
    return list(dict.fromkeys(part for pair in pairs for part in parts_for(*pair, True)))


LOOP, EXTRAS = Part(), Part(extras=True)
shared_part = lru_cache(maxsize=256)(Part)  # so that each fingerprint is worked out once
