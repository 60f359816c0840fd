"""`leverlab compare`"""

import json
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import closing, redirect_stdout

from engine.cli.outputs import STANDARD_OUTPUT, check_outputs, put_rows, put_text
from engine.cli.own import note_interpreted, own_policies, with_policies
from engine.files import blaming
from engine.many_runs.comparison import Comparison
from engine.many_runs.runner import ExperimentRunner, Findings, Progress
from engine.many_runs.study import Study
from engine.many_runs.sweeps import has_study, with_second, with_study
from engine.scenarios.bundled import locate
from engine.scenarios.file import opened_from_table
from engine.scenarios.scenario import Scenario
from engine.scenarios.tables import read_toml
from engine.text import InputError, _


def scenario_from(arguments: Namespace, **defaults: object) -> Scenario:
    with redirect_stdout(sys.stderr):
        own = own_policies(arguments)
    overrides = {
        key: value
        for key in ("runs", "pulls", "seed", "last_part")
        if (value := getattr(arguments, key, None)) is not None
    }
    with blaming(path := locate(arguments.scenario)):
        scenario = opened_from_table(defaults | read_toml(path) | overrides | {"run": {}}).trial.scenario
    return with_policies(scenario, own)


def studied(scenario: Scenario, sweeps: Sequence[str]) -> Scenario:
    first, *others = (sweep.partition("=") for sweep in sweeps)
    if others[1:]:
        raise InputError(_("A study varies one key or two."))
    if first[0] or not has_study(scenario):
        scenario = with_study(scenario, first[0], first[2])
    return with_second(scenario, others[0][0], others[0][2]) if others else scenario


def main(arguments: Namespace) -> int:
    outputs = {
        "--json": STANDARD_OUTPUT if arguments.json else None,
        "--csv": arguments.csv,
        "--html": arguments.html,
        "--curves": arguments.curves,
        "--shares": arguments.shares,
    }
    check_outputs(outputs, [locate(arguments.scenario), *(arguments.policy or ())])
    scenario = scenario_from(arguments)
    note_interpreted(scenario)
    runner = ExperimentRunner(arguments.threads)
    findings: Comparison | Study
    if arguments.sweep is None:
        findings = outcome_of(runner.compare(scenario, by_lever=bool(arguments.shares)))
        if arguments.curves:
            put_rows(arguments.curves, findings.curve_rows())
        if arguments.shares:
            put_rows(arguments.shares, findings.share_rows())
    elif unfit := next((option for option in ("--curves", "--shares") if outputs[option]), None):
        raise InputError(_("A sweep has no curves over time; leave out {option} or --sweep.", option=unfit))
    else:
        with blaming("--sweep"):
            scenario = studied(scenario, arguments.sweep)
        findings = outcome_of(runner.study(scenario))
    if arguments.csv:
        put_rows(arguments.csv, findings.csv_rows())
    if arguments.html:
        from engine.many_runs.report import report_of

        put_text(arguments.html, report_of(findings))
    if arguments.json:
        print(json.dumps(findings.as_json(), indent=1))
    elif STANDARD_OUTPUT not in outputs.values():
        from engine.cli.table import print_table

        print(findings.heading(), end="\n\n")
        table = findings.readable_table()
        print_table([table.header, *table])
    return 0


def outcome_of(work: Generator[Progress[Findings], None, None]) -> Findings:
    with closing(work), redirect_stdout(sys.stderr):  # what a user's policy prints stays out of the results
        if not sys.stderr.isatty():
            return deque(work, maxlen=1)[0].findings
        from tqdm import tqdm

        with tqdm(
            total=1.0, bar_format="{percentage:3.0f}% {bar} {desc}", leave=False, delay=0.2, miniters=0
        ) as bar:
            for progress in work:
                bar.set_description_str(str(progress.outlook), refresh=False)
                bar.update(progress.share - bar.n)
        return progress.findings
