"""`leverlab split`"""

import json
from argparse import Namespace

from engine.cli.compare import scenario_from
from engine.cli.progress import findings_of
from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.split import with_usual_runs
from engine.text import _, printable
from engine.typeset import plain_text_of

USUAL_SEED = 1  # so that asking twice gives one answer


def main(arguments: Namespace) -> int:
    scenario = scenario_from(arguments, seed=USUAL_SEED)
    split = findings_of(ExperimentRunner().split(scenario if arguments.runs else with_usual_runs(scenario)))
    if arguments.json:
        print(json.dumps(split.as_json(), indent=1))
        return 0
    print(_("Pulls: {pulls:,}.", pulls=scenario.pulls), split.heading())
    print(printable(str(split.premise())), end="\n\n")
    print(plain_text_of(split.readable_table()), end="")
    return 0
