"""The command line. It imports nothing heavy, so that help and mistakes come back at once."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from engine import VERSION

PLOTS = ("regret", "reward", "best", "levers", "runs")
PLOT_CENTIMETRES = 4, 50


class Once(Action):
    """Left to itself, argparse keeps the last of a repeated option and drops the rest."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, values: Any, option: str | None = None
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{option} is given twice, and can take only one value")
        setattr(namespace, self.dest, values)


class Parser(ArgumentParser):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.register("action", None, Once)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See “{self.prog} --help”.\n")


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.replace("_", "")
        if not (digits.isdecimal() and len(digits) < 30 and low <= int(digits) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low:,} to {high:,}, not {text}")
        return int(digits)

    return parse


def size(text: str) -> tuple[float, float]:
    low, high = PLOT_CENTIMETRES
    with suppress(ValueError):
        width, height = map(float, text.lower().replace("×", "x").split("x"))
        if low <= width <= high and low <= height <= high:
            return width, height
    raise ArgumentTypeError(f"must be a width and a height from {low} to {high} cm, such as 16x9, not {text}")


def parse(words: Sequence[str]) -> Namespace:
    parser = Parser(
        prog="leverlab",
        description="A slot-machine simulator that teaches exploration against exploitation.",
        epilog="With no command, or just a file, it opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Leverlab {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    watch = commands.add_parser("watch", help="open the window, on a scenario or saved run if one is given")
    watch.add_argument("file", nargs="?", metavar="FILE")

    play = commands.add_parser("play", help="open the window in a match")
    play.add_argument(
        "file",
        nargs="?",
        metavar="SCENARIO|CODE",
        help="a scenario, whose policies are the opponents, a level, or a class code",
    )

    room = commands.add_parser("room", help="open the window with a room for phones, and print its address")
    room.add_argument(
        "file", nargs="?", metavar="SCENARIO", help="a scenario or a level to play as the round"
    )
    room.add_argument("--address", metavar="IP", help="this computer's address on the room's network")
    room.add_argument(
        "--port", type=whole(0, 65535), metavar="N", help="8750 unless given; 0 for any free one"
    )

    machine = commands.add_parser("machine", help="print the scenario that a spreadsheet describes")
    machine.add_argument("sheet", type=Path, metavar="SHEET", help="a CSV, TSV or XLSX file")
    machine.add_argument(
        "--lever",
        action="append",
        default=[],
        metavar="COLUMN",
        help="the column that names the levers; with several, each combination is a lever",
    )
    machine.add_argument("--reward", metavar="COLUMN", help="the column that holds the results")
    machine.add_argument("--lower-is-better", action="store_true", help="for times, costs or failures")
    machine.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="COLUMN=ROLE",
        help="what a column holds: lever, rate, percent, trials, successes, failures, mean, sd, result, "
        "weight, own, stratum, segment or ignore",
    )
    machine.add_argument("--segment", metavar="COLUMN", help="the column that gives each visitor's kind")
    machine.add_argument(
        "--row", action="append", default=[], metavar="N=keep|ignore", help="count a row, or leave it out"
    )
    machine.add_argument("--transpose", action="store_true", help="swap the rows and the columns first")
    machine.add_argument("--sheet", dest="tab", metavar="NAME", help="one sheet of a workbook")
    machine.add_argument("--header-row", type=whole(0, 10**6), metavar="N", help="0 if there are no titles")
    machine.add_argument("--decimal", choices=("point", "comma"), help="settles numbers such as 1,234")
    machine.add_argument("--blank", choices=("zero", "skip"), help="what an empty result means")
    machine.add_argument("--out", type=Path, metavar="OUT", help="write the scenario to this file instead")

    scores = commands.add_parser("scores", help="print the saved matches as CSV")
    scores.add_argument("--out", type=Path, metavar="OUT", help="write a file that Excel reads rightly")

    compare = commands.add_parser("compare", help="run every policy many times and print a table")
    compare.add_argument("scenario", metavar="SCENARIO", help="a file, or the name of a bundled scenario")
    compare.add_argument("--csv", type=Path, metavar="OUT", help="also write the table to this file")
    compare.add_argument("--html", type=Path, metavar="OUT", help="also write a report to this file")
    compare.add_argument("--curves", type=Path, metavar="OUT", help="also write the curves over time, as CSV")
    compare.add_argument(
        "--sweep",
        nargs="?",
        const="",
        action="append",
        metavar="KEY[=VALUES]",
        help="vary a parameter, pulls, sd, arms, gap, delay or update_every, as in epsilon=0.01,0.1; "
        "give it twice for two keys; alone, run the scenario's own study",
    )
    compare.add_argument(
        "--shares",
        type=Path,
        metavar="OUT",
        help="also write each lever's share of the pulls over time, as CSV",
    )
    compare.add_argument(
        "--last-part",
        type=float,
        metavar="SHARE",
        help="also measure the reward over this last share of a run",
    )
    for option, purpose in {
        "--per-run": "also write one row for each run, as CSV",
        "--latex": "also write the table as LaTeX",
        "--markdown": "also write the table as Markdown",
        "--plot": "also draw a plot, as .pdf, .svg or .png",
    }.items():
        compare.add_argument(option, type=Path, metavar="OUT", help=purpose)
    compare.add_argument("--plot-of", choices=PLOTS, help="what it shows; regret unless given")
    compare.add_argument("--plot-size", type=size, metavar="WxH", help="in centimetres; 16x9 unless given")
    compare.add_argument(
        "--trace", nargs=2, metavar=("RUN", "OUT"), help="also write every pull of that run, as CSV"
    )
    compare.add_argument("--threads", type=whole(1, 1024), metavar="N", help="all cores unless given")

    split = commands.add_parser("split", help="an even split or a bandit? What each costs and finds")
    split.add_argument("scenario", metavar="SCENARIO")

    review = commands.add_parser(
        "review", help="what each pull of a game cost, given what its player had seen"
    )
    review.add_argument("scenario", metavar="SCENARIO", help="the machine and the length of the game")
    review.add_argument(
        "game", type=Path, metavar="PULLS.csv", help="with the columns lever (from 1) and reward"
    )

    tournament = commands.add_parser(
        "tournament",
        help="mark a folder of policy files",
        epilog="A policy file is a program with all your rights, and this is no sandbox.",
    )
    tournament.add_argument("folder", type=Path, metavar="FOLDER", help="or one file, to get its feedback")
    tournament.add_argument(
        "scenarios", nargs="*", metavar="SCENARIO", help="the ready assignment unless given"
    )
    tournament.add_argument(
        "--seconds", type=whole(1, 86_400), metavar="N", help="for each file; 20 unless given"
    )
    tournament.add_argument("--csv", type=Path, metavar="OUT", help="also write the gradebook to this file")
    tournament.add_argument("--html", type=Path, metavar="OUT", help="also write the ranking as a web page")
    tournament.add_argument(
        "--feedback", type=Path, metavar="FOLDER", help="also write a page for each entry"
    )
    tournament.add_argument("--yes", action="store_true", help="run the files without asking")

    for command in (compare, split, review):
        command.add_argument("--json", action="store_true", help="print JSON instead of a table")
    for command in (compare, split, review, tournament):
        command.add_argument("--pulls", type=whole(1, 10**7), metavar="N")
    for command in (compare, split, tournament):
        command.add_argument("--runs", type=whole(1, 10**6), metavar="N")
        command.add_argument("--seed", type=whole(0, 2**63 - 1), metavar="N")

    commands.add_parser("check", help="before a workshop: open every screen and compile every policy")

    for command in (watch, play, compare):
        command.add_argument(
            "--policy",
            type=Path,
            action="append",
            metavar="FILE",
            help="run this Python file, and enter its policy",
        )

    named = words and (words[0] in commands.choices or words[0] in ("-h", "--help", "--version"))
    arguments = parser.parse_args(words if named else ["watch", *words], Namespace(bare=not words))
    if arguments.command == "compare" and not arguments.plot and (arguments.plot_of or arguments.plot_size):
        compare.error("--plot-of and --plot-size need --plot")
    return arguments
