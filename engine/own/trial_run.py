"""A new policy file first plays a few pulls in a child process, where even a crash or a hang is harmless."""

import faulthandler
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Generator
from pathlib import Path

from engine.children import start_child
from engine.one_run.run import Run
from engine.one_run.snapshot import explanation
from engine.own.source import complaint, place_in, policy_from
from engine.policy import Entry, Origin, Policy
from engine.scenarios.machine import Machine
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.text import InputError, _, set_language

SECONDS = 6
PULLS = 30
MACHINES = (Machine("bernoulli", means=(0.3, 0.6)), Machine("gaussian", means=(1.0, 2.0, 0.5)))


def try_out(origin: Origin, language: str) -> Generator[None, None, None]:
    """Yields while it waits, and raises InputError if the file does not survive."""
    with start_child("--try-policy", stderr=subprocess.PIPE) as child:
        try:
            assert child.stdin
            # Not through `communicate`, which stops feeding a long file once it has timed out.
            pickle.dump((origin, language, SECONDS), child.stdin)
            child.stdin.close()
            child.stdin = None
            while True:
                try:
                    answer, last_words = child.communicate(timeout=0.05)
                    break
                except subprocess.TimeoutExpired:
                    yield
        finally:
            child.kill()
    if answer and (fault := pickle.loads(answer)):
        raise InputError(fault)
    if not answer:
        stack = last_words.decode(errors="replace")
        lines = re.findall(rf'{re.escape(ascii(Path(origin.path).name)[1:-1])}", line (\d+)', stack)
        stuck = "Timeout (" in stack
        cause = (
            _("It was still busy here after {seconds} seconds.", seconds=SECONDS)
            if stuck
            else _("A policy may not end the program.")
        )
        raise InputError(f"{place_in(origin, int(lines[0]) if lines else None)}: {cause}")


def play_briefly(policy: Policy) -> None:
    """On the first kind of machine that it accepts: one that only suits win/lose levers is no fault."""
    for machine in MACHINES:
        if not policy.refusal(told := machine.told(PULLS)):
            run = Run(Trial(Scenario(machine, (Entry(policy),), PULLS, seed=1)), Entry(policy))
            for parameter in policy.parameters:
                parameter.slider_stops(told)
            for pull in range(1, PULLS + 1):
                run.seek(pull)
                str(explanation(run).sentence)
            return


def serve() -> None:
    origin, language, seconds = pickle.load(sys.stdin.buffer)
    set_language(language)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever the policy prints stays out of the answer
    faulthandler.enable()
    faulthandler.dump_traceback_later(seconds, exit=True)
    fault = ""
    try:
        play_briefly(policy_from(origin))
    except InputError as error:
        fault = str(error)
    except BaseException as error:
        fault = complaint(origin, error)
    pickle.dump(fault, answers)
    answers.flush()
    os._exit(0)  # and do not wait for a thread that it may have started
