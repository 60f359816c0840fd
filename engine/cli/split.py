"""`leverlab split`"""

import json
from argparse import Namespace

from engine.cli.compare import outcome_of, scenario_from
from engine.cli.table import print_table
from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.split import with_usual_runs
from engine.text import _, printable

USUAL_SEED = 1  # so that asking twice gives one answer


def main(arguments: Namespace) -> int:
    scenario = scenario_from(arguments, seed=USUAL_SEED)
    split = outcome_of(ExperimentRunner().split(scenario if arguments.runs else with_usual_runs(scenario)))
    if arguments.json:
        print(json.dumps(split.as_json(), indent=1))
        return 0
    print(_("Pulls: {pulls:,}.", pulls=scenario.pulls), split.heading())
    print(printable(str(split.premise())), end="\n\n")
    table = split.readable_table()
    print_table([table.header, *table])
    return 0
