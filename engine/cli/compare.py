"""`leverlab compare`"""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing

from engine.batch import Batch, share_done
from engine.cli.table import print_table
from engine.comparison import Comparison
from engine.files import require_folders, write_csv
from engine.pool import run_batches
from engine.scenario_file import locate, open_file
from engine.text import _


def main(arguments: Namespace) -> int:
    overrides = {
        key: value for key in ("runs", "pulls", "seed") if (value := getattr(arguments, key)) is not None
    }
    scenario = open_file(locate(arguments.scenario), **overrides, run={}).trial.scenario
    require_folders(arguments.csv)
    batches = [Batch(scenario, entry) for entry in scenario.entries]
    run_with_progress(batches, arguments.threads)
    comparison = Comparison(scenario, tuple(batch.result for batch in batches))
    if arguments.csv:
        write_csv(arguments.csv, comparison.csv_rows())
    if arguments.json:
        print(json.dumps(comparison.as_json(), indent=1))
    else:
        print(comparison.heading(), end="\n\n")
        print_table(comparison.readable_table())
    return 0


def run_with_progress(batches: Sequence[Batch], threads: int | None) -> None:
    with closing(run_batches(batches, threads)) as steps:
        if not sys.stderr.isatty():
            for _step in steps:
                pass
            return
        from tqdm import tqdm

        layout = "{desc} {percentage:3.0f}% {bar} {remaining}"
        with tqdm(total=1.0, bar_format=layout, leave=False, delay=0.2, miniters=0) as bar:
            for _step in steps:
                compiling = not all(batch.kernel.done() for batch in batches)
                bar.set_description_str(_("Compiling, once") if compiling else _("Running"), refresh=False)
                bar.update(min(1.0, share_done(batches)) - bar.n)
