"""Leverlab's launcher: reads the arguments and hands over to the window or a command."""

import errno
import gc
import io
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

WITH_A_WINDOW = {"watch": "gui.launch", "play": "gui.launch", "room": "gui.launch", "check": "gui.check"}
CHILDREN = {
    "--compile-server": "engine.native.server",
    "--policy-worker": "engine.policy_files.worker",
    "--tournament-entry": "engine.tournament.entry",
    "--room-server": "engine.room.server",
}


def main() -> int:
    # Installed, `engine` and `gui` live inside one package, where no other name can collide.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would take a core
    if len(sys.argv) == 2 and sys.argv[1] in CHILDREN:  # a frozen build has no other Python to start
        import_module(CHILDREN[sys.argv[1]]).serve()
        return 0
    no_console = sys.stderr is None  # started by a double click on Windows
    if no_console:
        sys.stdout = sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a half-written file is removed
    gc.set_threshold(50_000)  # importing makes many objects and no garbage

    from engine.cli.arguments import parse
    from engine.text import InputError

    arguments = parse(sys.argv[1:])
    module = WITH_A_WINDOW.get(arguments.command, f"engine.cli.{arguments.command}")
    module = "gui.plot_command" if getattr(arguments, "plot", None) else module
    try:
        status = int(import_module(module).main(arguments))
        sys.stdout.flush()
        gc.freeze()  # nor is there any need to search for garbage on the way out
        return status
    except InputError as error:
        if no_console:
            import_module("gui.application").show_alone(str(error))
        print(f"leverlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        if error.filename or error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        sys.stdout = None  # the reader has gone, so there is nothing left to flush
        return 0


if __name__ == "__main__":
    sys.exit(main())
