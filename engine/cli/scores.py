"""`leverlab scores`"""

from argparse import Namespace

from engine.cli.outputs import STANDARD_OUTPUT, check_outputs, put_rows
from engine.play.database import scores_path
from engine.play.scores import everything

COLUMNS = ("player", "score", "pulls", "par", "regret", "played", "machine", "board", "opponents")


def main(arguments: Namespace) -> int:
    check_outputs({"--out": arguments.out}, [scores_path()])
    rows = [[plain(getattr(match, column)) for column in COLUMNS] for match in everything()]
    put_rows(arguments.out or STANDARD_OUTPUT, [COLUMNS, *rows])
    return 0


def plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
