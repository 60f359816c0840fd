"""Has one entry after another played, and holds each to the limits on time and memory."""

import io
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from time import monotonic
from typing import Any, Literal, NamedTuple

import psutil

from engine.children import start_child
from engine.files import MEGABYTE
from engine.native.server import COMPILING
from engine.text import InputError, Joined, Text, _
from engine.tournament import MOST_MEGABYTES
from engine.tournament.entry import Job, Played

SECONDS_TO_GET_READY = 120  # loading and compiling are not counted against an entry
LOOK_EVERY, LOOKS_A_CENSUS = 0.02, 5
Status = Literal["ok", "error", "timeout"]


class Outcome(NamedTuple):
    status: Status
    message: str
    played: Played | None = None


class Steward:
    """For one thread."""

    def __init__(self, seconds: float, stop: threading.Event) -> None:
        self._seconds, self._stop = seconds, stop
        self._child: subprocess.Popen[bytes] | None = None

    def outcome_of(self, job: Job) -> Outcome:
        job.mailbox.touch()
        process = self._start(job)
        family = {process}
        try:
            return self._watch(job, process, family)
        finally:
            with suppress(psutil.Error):
                family.update(process.children(recursive=True))
            for member in family:
                with suppress(psutil.Error):
                    member.kill()
            if sys.platform != "linux":
                self.close()

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            with suppress(OSError), child:
                pass

    def _start(self, job: Job) -> psutil.Process:
        for _attempt in range(2):  # the last entry may have ended the process that it was forked from
            try:
                first = not self._child
                child = self._child = self._child or start_child("--tournament-entry", **COMPILING)
                assert child.stdin and child.stdout
                child.stdin.write(pickle.dumps(os.getpid()) * first + pickle.dumps(job))
                child.stdin.flush()
                return psutil.Process(pickle.load(child.stdout))
            except OSError, EOFError, psutil.Error:
                self.close()
        raise InputError(_("No process could be started for the entries."))

    def _watch(self, job: Job, process: psutil.Process, family: set[psutil.Process]) -> Outcome:
        heard: dict[str, Any] = {}
        deadline, looks, verdict = monotonic() + SECONDS_TO_GET_READY, 0, None
        while not verdict and "over" not in heard and not self._stop.wait(LOOK_EVERY):
            alive, was_ready, looks = is_alive(process), "ready" in heard, looks + 1
            heard = messages_in(job.mailbox.read_bytes())
            deadline = monotonic() + self._seconds if "ready" in heard and not was_ready else deadline
            if looks % LOOKS_A_CENSUS == 1:
                with suppress(psutil.Error):
                    family.update(process.children(recursive=True))
            if sum(map(bytes_of, family)) > MOST_MEGABYTES * MEGABYTE:
                verdict = Outcome("error", _("It took more than {most:,} MB of memory.", most=MOST_MEGABYTES))
            elif monotonic() > deadline:
                slow = _("It was not done after {seconds:g} seconds.", seconds=self._seconds)
                verdict = Outcome("timeout", str(Joined(slow, interpreted_words(heard.get("ready", "")))))
            elif not alive:
                verdict = Outcome("error", _("It crashed."))
        if "played" in heard:
            return Outcome("ok", interpreted_words(heard["ready"]), heard["played"])
        if "timeout" in heard or "error" in heard:
            return (
                Outcome("timeout", heard["timeout"])
                if "timeout" in heard
                else Outcome("error", heard["error"])
            )
        return verdict or Outcome("error", _("It crashed."))


def interpreted_words(reason: str) -> str:
    if "random" in reason:
        reason = str(Joined(reason + " ·", Text("For random numbers, use uniform(lever.dice).")))
    return reason and _("It could not be compiled, and so plays far more slowly: {reason}", reason=reason)


def messages_in(data: bytes) -> dict[str, Any]:
    """The last one may be only half written."""
    heard, mailbox = {}, io.BytesIO(data)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            kind, content = pickle.load(mailbox)
            heard[kind] = content
    return heard


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def bytes_of(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        # Windows soon gives the id of a process that has ended to another, and only `is_running` notices.
        return int(process.memory_info().rss) if process.is_running() else 0
    return 0
