"""Loading a policy file into the registry."""

from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path

from engine.files import blaming, read_limited, unicode_text
from engine.one_run.run import Run
from engine.one_run.snapshot import explanation
from engine.paths import ASSETS
from engine.policies import POLICIES
from engine.policy import Entry, Origin, Policy
from engine.policy_files.isolation import check_loading
from engine.policy_files.source import policy_from
from engine.rewards import FAMILIES
from engine.scenarios.machine import example_of
from engine.scenarios.scenario import MOST_POLICIES, Scenario
from engine.scenarios.trial import Trial
from engine.text import InputError, _

TEMPLATE = ASSETS / "policy_template.py"
TRIAL_PULLS = 30


def template_for(path: Path) -> bytes:
    """Named after its file, so that two students' policies can meet."""
    name = (
        "".join(
            letter for letter in path.stem.replace("_", " ") if letter.isalnum() or letter in " -"
        ).strip()
        or "mine"
    )
    identity = "-".join(name.lower().split())
    identity = f"my-{identity}" if identity in POLICIES and not POLICIES[identity].origin else identity
    return (
        TEMPLATE.read_text(encoding="utf-8")
        .replace("my-policy", identity)
        .replace("My policy", name.capitalize())
        .encode()
    )


def trying(origin: Origin) -> Generator[None, None, Policy]:
    check_loading(origin)  # in a child process first, where a hang or a crash is harmless
    policy = policy_from(origin)
    yield from playing_briefly(policy)
    return policy


def trying_out(path: Path) -> Generator[None, None, Policy]:
    with blaming(path):
        source = unicode_text(read_limited(path, megabytes=1)).replace("\r\n", "\n")
    return (yield from trying(Origin(str(path.resolve()), source)))


def require_free_id(policy: Policy) -> None:
    if policy.origin and (other := POLICIES.get(policy.id)) and not same_file(other, policy):
        message = _("{file}: Another policy already has the id “{id}”. Choose a new one.")
        raise InputError(message.format(file=Path(policy.origin.path).name, id=policy.id))


def loading(path: Path) -> Generator[Policy | None]:
    """Yields None while it waits, and at last the policy, which is not registered yet."""
    policy = yield from trying_out(path)
    require_free_id(policy)
    yield policy


def playing_briefly(policy: Policy) -> Generator[None]:
    """On the first kind of machine that it accepts: one that only suits win/lose levers is no fault."""
    for machine in map(example_of, FAMILIES):
        if not policy.refusal(told := machine.told(TRIAL_PULLS)):
            for parameter in policy.parameters:
                parameter.slider_stops(told)
            run = Run(Trial(Scenario(machine, (), TRIAL_PULLS, seed=1)), Entry(policy), interpreted=True)
            for pull in range(1, TRIAL_PULLS + 1):
                run.seek(pull)
                str(explanation(run).sentence)
                yield
            return


def register(policy: Policy) -> None:
    """It takes the place of whatever its file held before."""
    for old in [old for old in POLICIES.values() if same_file(old, policy)]:
        del POLICIES[old.id]
    POLICIES[policy.id] = policy


def same_file(one: Policy, other: Policy) -> bool:
    return bool(one.origin and other.origin and one.origin.path == other.origin.path)


def load_all(paths: Iterable[Path]) -> list[Policy]:
    policies = []
    for path in paths:
        policies.append(policy := deque(loading(path), maxlen=1)[0])
        assert policy
        register(policy)
    return [policy for policy in policies if policy]


def updated(scenario: Scenario, policy: Policy) -> Scenario:
    """With the new version of a file wherever an old one plays. Values that it still allows are kept."""

    def renewed(entry: Entry) -> Entry:
        allowed = {each.name: each for each in policy.parameters}
        chosen = {
            name: value
            for name, value in entry.chosen.items()
            if name in allowed and allowed[name].still_allows(value)
        }
        return Entry(
            policy,
            chosen,
            entry.label,
            sweep=entry.sweep if entry.sweep and entry.sweep.key in allowed else None,
            by_segment=entry.by_segment,
        )

    return replace(
        scenario,
        entries=tuple(
            renewed(entry) if same_file(entry.policy, policy) else entry for entry in scenario.entries
        ),
    )


def entered(scenario: Scenario, policy: Policy) -> Scenario:
    """With that policy in first place, unless it already plays."""
    scenario = updated(scenario, policy)
    if any(entry.policy is policy for entry in scenario.entries):
        return scenario
    return replace(scenario, entries=(Entry(policy), *scenario.entries)[:MOST_POLICIES])


def interpreted_note(policy: Policy, reason: str) -> str:
    return _(
        "{name} plays, but interpreted, and so far more slowly. It could not be compiled: {reason}",
        name=policy.name,
        reason=reason,
    )
