"""`--policy FILE`, for every command that takes it. The loader is imported only when it is used."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from engine.policy import Policy
from engine.scenarios.scenario import Scenario


def own_policies(arguments: Namespace) -> list[Policy]:
    if not getattr(arguments, "policy", None):
        return []
    from engine.policy_library import load_all

    return load_all(arguments.policy)


def with_policies(scenario: Scenario, policies: Sequence[Policy]) -> Scenario:
    for policy in reversed(policies):
        from engine.policy_library import entered

        scenario = entered(scenario, policy)
    return scenario


def note_interpreted(scenario: Scenario) -> None:
    for policy in {entry.policy for entry in scenario.entries if entry.policy.origin}:
        from engine.native import WIDE
        from engine.native.store import KERNELS
        from engine.policy_library import interpreted_note

        if not KERNELS.request(policy, scenario.machine.family, WIDE).result():
            print(interpreted_note(policy, KERNELS.why_interpreted(policy) or ""), file=sys.stderr)
