"""`leverlab scores`"""

import sys
from argparse import Namespace

from engine.files import write_rows
from engine.play.scores import everything

COLUMNS = ("player", "score", "pulls", "par", "regret", "played", "machine", "board", "opponents")


def main(arguments: Namespace) -> int:
    rows = [[plain(getattr(match, column)) for column in COLUMNS] for match in everything()]
    write_rows(sys.stdout, [COLUMNS, *rows])
    return 0


def plain(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value
