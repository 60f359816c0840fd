"""The pieces that are compiled apart: the loop, each family's payout, and each policy's rules."""

import dataclasses
import itertools
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import FunctionType

from engine.kernel import machine, policy_steps
from engine.kernel.loop import simulate
from engine.kernel.rules import Rules
from engine.kernel.view import FamilyRules
from engine.policies import BUILT_IN
from engine.policy import Policy
from engine.reach import fingerprint, names_in, reachable
from engine.rewards import FAMILIES
from engine.rewards.family import Family

PREFIX = "leverlab_"


@dataclass(frozen=True)
class Part:
    """With neither, it is the loop. A policy has a family only if its rules call one."""

    policy: Policy | None = None
    family: Family | None = None

    @property
    def name(self) -> str:
        policy = ["own" if self.policy.origin else self.policy.id] if self.policy else []
        return "-".join(policy + ([self.family.id] if self.family else [])) or "loop"

    @property
    def exports(self) -> tuple[str, ...]:
        return ("score", "remember", "believe") if self.policy else ("pay",) if self.family else ("simulate",)

    @cached_property
    def fingerprint(self) -> str:
        home = policy_steps if self.policy else machine
        code = [getattr(home, name, simulate) for name in self.exports]
        if policy := self.policy:
            rules = [policy.origin.fingerprint] if policy.origin else rules_of(policy, Rules)
            code += [*rules, policy.softmax, policy.given_type]
        return fingerprint(code + (rules_of(self.family, FamilyRules) if self.family else []))


def rules_of(source: object, contract: type) -> list[object]:
    return [getattr(source, field.name) for field in dataclasses.fields(contract)]


@lru_cache(maxsize=256)
def parts_for(policy: Policy | None, family: Family) -> tuple[Part, ...]:
    """What it takes to play. A person needs no policy."""
    shared = (LOOP, shared_part(None, family))
    if not policy:
        return shared
    functions = [each for each in reachable(rules_of(policy, Rules)) if isinstance(each, FunctionType)]
    calls_family = any("family" in names_in(function) for function in functions)
    return (*shared, shared_part(policy, family if calls_family else None))


def built_in_parts() -> list[Part]:
    pairs = itertools.product(BUILT_IN.values(), FAMILIES.values())
    return list(dict.fromkeys(part for pair in pairs for part in parts_for(*pair)))


LOOP = Part()
shared_part = lru_cache(maxsize=256)(Part)  # so that each fingerprint is worked out once
