"""`leverlab tournament`"""

import sys
from argparse import Namespace
from contextlib import closing

from engine.cli.outputs import STANDARD_OUTPUT, check_outputs, put_rows, put_text
from engine.cli.progress import progress_bar
from engine.files import blaming, require_writable
from engine.scenarios.bundled import locate, scenario_named
from engine.scenarios.scenario import fresh_seed
from engine.text import InputError, _, printable
from engine.tournament import USUAL_SECONDS, WARNING
from engine.tournament.entrants import entrants_in
from engine.tournament.feedback import feedback_for, report_of, require_apart, writing_feedback
from engine.tournament.marking import assignment, marking
from engine.typeset import plain_text_of
from engine.work import outcome


def main(arguments: Namespace) -> int:
    entrants, outputs = entrants_in(arguments.folder), {"--csv": arguments.csv, "--html": arguments.html}
    check_outputs(outputs, [*map(locate, arguments.scenarios), *(entrant.path for entrant in entrants)])
    overrides = {
        key: value for key in ("runs", "pulls", "seed") if (value := getattr(arguments, key)) is not None
    }
    defaults = {"seed": fresh_seed()}
    scenarios = [scenario_named(name, defaults, overrides) for name in arguments.scenarios]
    scenarios = scenarios or assignment(**overrides)
    if arguments.feedback:
        with blaming(arguments.feedback):
            require_apart(arguments.folder, arguments.feedback)
            arguments.feedback.mkdir(parents=True, exist_ok=True)
        require_writable(arguments.feedback / "feedback.html")
    if arguments.folder.is_dir():
        print(WARNING, file=sys.stderr)
        if not (arguments.yes or agrees(len(entrants))):
            raise InputError(_("Nothing was run."))
    work = marking(entrants, scenarios, arguments.seconds or USUAL_SECONDS)
    with closing(work), progress_bar(total=len(entrants), unit="file", disable=None) as bar:
        for tournament in work:
            bar.update(len(tournament.entries) - bar.n)
    if arguments.csv:
        put_rows(arguments.csv, tournament.gradebook())
    if arguments.html:
        put_text(arguments.html, report_of(tournament))
    if arguments.feedback:
        outcome(writing_feedback(tournament, arguments.feedback))
    if STANDARD_OUTPUT not in outputs.values():
        print(tournament.heading(), end="\n\n")
        print(plain_text_of(tournament.readable_table()), end="")
        notes = [f"{file}: {message}" for file, message in tournament.failures()]
        if arguments.folder.is_file():
            notes = feedback_for(tournament, tournament.entries[0]).sentences[
                : -1 if tournament.entries[0].results else None
            ]
        print("", *map(printable, notes), sep="\n")
    return 0


def agrees(files: int) -> bool:
    """A script has nobody to ask, and has said what it wants."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return True
    print(_("Run these {files:,} files? [y/N] ", files=files), end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
