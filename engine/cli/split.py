"""`leverlab split`"""

from argparse import Namespace

from engine.cli.compare import outcome_of, scenario_from
from engine.cli.table import print_table
from engine.many_runs.bench import Bench
from engine.many_runs.split import split_scenario, split_table


def main(arguments: Namespace) -> int:
    comparison = outcome_of(Bench().compare(split_scenario(scenario_from(arguments))))
    print(comparison.heading(), end="\n\n")
    table = split_table(comparison)
    print_table([table.header, *table])
    return 0
