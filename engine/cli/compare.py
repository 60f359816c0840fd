"""`leverlab compare`"""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from engine.cli.outputs import STANDARD_OUTPUT, check_outputs, put_columns, put_rows, put_text
from engine.cli.own import note_interpreted, own_policies, with_policies
from engine.cli.progress import findings_of
from engine.files import blaming
from engine.many_runs.columns import require_few_runs, run_columns
from engine.many_runs.comparison import Comparison
from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.study import Study
from engine.many_runs.sweeps import has_study, points_of, with_second, with_study
from engine.scenarios.bundled import locate, scenario_named
from engine.scenarios.scenario import Scenario
from engine.text import InputError, _

OUTPUTS = ("csv", "html", "latex", "markdown", "curves", "shares", "per_run", "plot")


def scenario_from(arguments: Namespace, **defaults: object) -> Scenario:
    with redirect_stdout(sys.stderr):
        own = own_policies(arguments)
    overrides = {
        key: value
        for key in ("runs", "pulls", "seed", "last_part")
        if (value := getattr(arguments, key, None)) is not None
    }
    return with_policies(scenario_named(arguments.scenario, defaults, overrides), own)


def studied(scenario: Scenario, sweeps: Sequence[str]) -> Scenario:
    first, *others = (sweep.partition("=") for sweep in sweeps)
    if others[1:]:
        raise InputError(_("A study varies one key or two."))
    if first[0] or not has_study(scenario):
        scenario = with_study(scenario, first[0], first[2])
    return with_second(scenario, others[0][0], others[0][2]) if others else scenario


def main(arguments: Namespace, plot: Callable[[Comparison | Study], object] | None = None) -> int:
    """The engine draws nothing, so `plot` comes from the window's side."""
    outputs = {
        "--json": STANDARD_OUTPUT if arguments.json else None,
        **{f"--{name.replace('_', '-')}": getattr(arguments, name) for name in OUTPUTS},
        "--trace": arguments.trace and Path(arguments.trace[1]),
    }
    check_outputs(outputs, [locate(arguments.scenario), *(arguments.policy or ())])
    scenario = scenario_from(arguments)
    note_interpreted(scenario)
    runner = ExperimentRunner(arguments.threads, every_run=bool(arguments.per_run))
    findings: Comparison | Study
    if arguments.sweep is None:
        require_few_runs(scenario.runs * len(scenario.entries) * bool(arguments.per_run))
        if arguments.trace:
            put_trace(scenario, *arguments.trace)
        by_lever = bool(arguments.shares) or arguments.plot_of == "levers"
        findings = findings_of(runner.compare(scenario, by_lever=by_lever))
        if arguments.curves:
            put_rows(arguments.curves, findings.curve_rows())
        if arguments.shares:
            put_rows(arguments.shares, findings.share_rows())
    elif unfit := next((option for option in ("--curves", "--shares", "--trace") if outputs[option]), None):
        raise InputError(_("A sweep has no curves over time; leave out {option} or --sweep.", option=unfit))
    else:
        with blaming("--sweep"):
            scenario = studied(scenario, arguments.sweep)
        require_few_runs(scenario.runs * len(points_of(scenario)) if arguments.per_run else 0)
        findings = findings_of(runner.study(scenario))
    put_findings(findings, arguments)
    if plot:
        plot(findings)
    if arguments.json:
        print(json.dumps(findings.as_json(), indent=1))
    elif STANDARD_OUTPUT not in outputs.values():
        from engine.typeset import plain_text_of

        print(findings.heading(), plain_text_of(findings.readable_table()), sep="\n\n", end="")
    return 0


def put_trace(scenario: Scenario, run: str, name: str) -> None:
    from engine.one_run.pull_log import pull_columns
    from engine.scenarios.trial import Trial

    if not (run.isdecimal() and len(run) < 10 and 1 <= int(run) <= scenario.runs):
        raise InputError(_("--trace needs the number of a run, from 1 to {runs:,}.", runs=scenario.runs))
    parts = pull_columns(Trial(scenario, int(run) - 1), scenario.entries, scenario.pulls, wait=True)
    put_columns(Path(name), parts)


def put_findings(findings: Comparison | Study, arguments: Namespace) -> None:
    if arguments.csv:
        put_rows(arguments.csv, findings.csv_rows())
    if arguments.per_run:
        put_columns(arguments.per_run, run_columns(findings))
    if arguments.html:
        from engine.many_runs.report import report_of

        put_text(arguments.html, report_of(findings))
    if arguments.latex or arguments.markdown:
        from engine.typeset import latex_of, markdown_of

        for path, typeset in ((arguments.latex, latex_of), (arguments.markdown, markdown_of)):
            if path:
                put_text(path, typeset(findings.readable_table()))
