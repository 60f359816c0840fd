"""The functions of `import leverlab`."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from engine.arrays import Columns
from engine.cli.own import note_interpreted
from engine.cli.progress import findings_of
from engine.kernel.dice import beta, gamma, normal, uniform
from engine.many_runs.columns import require_few_runs, stacked
from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.sweeps import has_study, points_of, with_second, with_study
from engine.one_run.pull_log import pull_columns
from engine.policies import POLICIES
from engine.policy import Given, Lever, Outcome, Parameter, Policy, Turn, feature, lever_of
from engine.policy_files.from_objects import NAME, origin_of
from engine.policy_library import entered, register, require_free_id, trying, trying_out
from engine.scenarios.bundled import scenario_named
from engine.scenarios.file import opened_from_table
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.text import InputError
from engine.tournament import USUAL_SECONDS
from engine.tournament.entrants import entrants_in
from engine.tournament.feedback import feedback_for
from engine.tournament.marking import assignment, marking
from engine.work import outcome
from leverlab.results import Comparison, Feedback, Study

__all__ = [
    "Comparison", "Feedback", "Given", "InputError", "Lever", "Outcome", "Parameter", "Policy", "Study", "Turn",
    "beta", "check", "compare", "feature", "gamma", "lever_of", "normal", "study", "trace", "uniform",
]  # fmt: skip

Source = str | os.PathLike[str] | Mapping[str, Any]
Own = Policy | Callable[[Lever, Turn, Given], float] | str | os.PathLike[str]


def compare(
    scenario: Source,
    *policies: Own,
    runs: int | None = None,
    pulls: int | None = None,
    seed: int | None = None,
) -> Comparison:
    """Run every policy many times on the same luck.

    `scenario` is a bundled name, a path, or a dict with the keys of a scenario file. Each of `policies` joins
    the scenario's own, and is a Policy, a score function or the path of a policy file.
    """
    with prepared(scenario, policies, runs=runs, pulls=pulls, seed=seed) as ready:
        require_few_runs(ready.runs * len(ready.entries))
        return Comparison(findings_of(ExperimentRunner(every_run=True).compare(ready)))


def study(
    scenario: Source,
    *policies: Own,
    vary: Mapping[str, Sequence[float]] | None = None,
    runs: int | None = None,
    pulls: int | None = None,
    seed: int | None = None,
) -> Study:
    """Repeat a comparison at each value of one or two keys, as in `vary={"epsilon": [0.01, 0.1]}`.

    Without `vary`, it runs the scenario's own study.
    """
    with prepared(scenario, policies, runs=runs, pulls=pulls, seed=seed) as ready:
        if len(vary or ()) > 2:
            raise InputError("A study varies one key or two.")
        for (key, values), adding in zip((vary or {}).items(), (with_study, with_second), strict=False):
            ready = adding(ready, key, plain(list(values)))
        ready = ready if has_study(ready) else with_study(ready, "")
        require_few_runs(ready.runs * len(points_of(ready)))
        return Study(findings_of(ExperimentRunner(every_run=True).study(ready)))


def trace(
    scenario: Source, *policies: Own, run: int = 1, pulls: int | None = None, seed: int | None = None
) -> Columns:
    """Every pull of every policy in one run of the comparison, counted from 1."""
    with prepared(scenario, policies, pulls=pulls, seed=seed) as ready:
        ready.with_number("runs", plain(run))  # refuses a wrong number
        return stacked(pull_columns(Trial(ready, int(run) - 1), ready.entries, ready.pulls, wait=True))


def check(
    file: str | os.PathLike[str], *scenarios: Source, seed: int | None = None, seconds: float = USUAL_SECONDS
) -> Feedback:
    """Mark one policy file as a tournament would. With no scenarios, it takes those of the ready assignment."""
    if Path(file).is_dir():
        raise InputError(f"{file}: This is a folder. Name a file.")
    overrides = {} if seed is None else {"seed": seed}
    chosen = [scenario_from(each, overrides) for each in scenarios]
    with closing(marking(entrants_in(Path(file)), chosen or assignment(**overrides), seconds)) as work:
        *_earlier, tournament = work
    feedback = feedback_for(tournament, entry := tournament.entries[0])
    return Feedback("\n".join(feedback.sentences), feedback.table, entry.status, feedback.bad_run)


def plain(value: Any) -> Any:
    """With Python's own numbers and lists in place of numpy's."""
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(plain, value))
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def scenario_from(source: Source, overrides: Mapping[str, object]) -> Scenario:
    if isinstance(source, Mapping):
        return opened_from_table(plain({**source, **overrides})).trial.scenario
    return scenario_named(os.fspath(source), {}, plain(overrides))


def loaded(own: Own) -> Policy:
    if isinstance(own, str | os.PathLike):
        return outcome(trying_out(Path(own)))
    name = own.id if isinstance(own, Policy) else own.__name__.strip("<>")
    origin = origin_of(own if isinstance(own, Policy) else Policy(id=name, name=name, score=own))
    with quoting(origin.path, origin.source):
        return outcome(trying(origin))


@contextmanager
def quoting(path: str, source: str) -> Iterator[None]:
    """The lines of a policy that has no file have numbers that its writer has never seen."""
    try:
        yield
    except InputError as error:
        lines = source.splitlines()
        words = re.sub(
            rf"{re.escape(path)}, line (\d+)",
            lambda at: f"{path}, at “{lines[int(at[1]) - 1].strip()}”",
            str(error),
        )
        raise InputError(words) from None


@contextmanager
def prepared(source: Source, own: Sequence[Own], **overrides: object) -> Iterator[Scenario]:
    policies = list(map(loaded, own))
    with registered(policies), ExitStack() as stack:
        scenario = scenario_from(
            source, {key: value for key, value in overrides.items() if value is not None}
        )
        for policy in reversed(policies):
            scenario = entered(scenario, policy)
        for origin in (policy.origin for policy in policies if policy.origin):
            if origin.path.startswith(NAME):
                stack.enter_context(quoting(origin.path, origin.source))
        note_interpreted(scenario)
        yield scenario


@contextmanager
def registered(policies: Sequence[Policy]) -> Iterator[None]:
    """For as long as a scenario may want to name them."""
    before = dict(POLICIES)
    try:
        for policy in policies:
            require_free_id(policy)
            register(policy)
        yield
    finally:
        POLICIES.clear()
        POLICIES.update(before)
