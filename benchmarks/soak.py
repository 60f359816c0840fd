"""Booth mode at full speed, with a visitor now and then: `python -m benchmarks.soak [MINUTES]`. Linux only."""

import sys
from pathlib import Path
from time import perf_counter

from benchmarks.harness import compile_everything, open_window, wait
from gui.shell.screen_specs import BOOTH, PLAY

VISITS_A_MINUTE = 4


def status(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return int(next(line for line in lines if line.startswith(key)).split()[1])


def main(minutes: int) -> None:
    compile_everything()
    window = open_window(1280, 720)
    window.built(BOOTH).table.replay_milliseconds = 10
    window.built(BOOTH).pause.setInterval(0)
    window.kiosk.open()
    began = perf_counter()
    for minute in range(1, minutes + 1):
        for visit in range(1, VISITS_A_MINUTE + 1):
            play = window.go_to(PLAY)
            play.start()
            for turn in range(50):
                play.table.pick(turn % 5)
                wait(0.02)
            wait(1)
            play.table.skip()
            play.table.skip()
            wait(1)
            window.show_demo()
            wait(began + 60 * (minute - 1 + visit / VISITS_A_MINUTE) - perf_counter())
        print(
            f"minute {minute:3}   {status('VmRSS') / 1024:6.1f} MB   {status('Threads')} threads", flush=True
        )
    window.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
