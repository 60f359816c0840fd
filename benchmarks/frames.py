"""Frame times in Watch at 1920×1080: ten levers, four policies, the presenter's thick lines."""

import os
from dataclasses import replace
from math import inf

from benchmarks.harness import Frames, compile_everything, open_window, scratch_folder, seconds_for, wait
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.live.playback import SPEEDS
from gui.shell.screen_specs import WATCH

SECONDS = 5


def main() -> None:
    os.environ["LEVERLAB_CACHE"] = scratch_folder()
    window = open_window()
    window.set_presenting(True)
    watch = window.screens[WATCH]
    playback = watch.playback
    watch.reveal_action.trigger()

    def measure(name: str, speed: float, lead: int = 3, position: int = 0, levers: int = 10) -> None:
        watch.open(Trial(bundled("ten-slots", pulls=10_000_000).varied("arms", levers), lead=lead), position)
        wait(0.4)
        playback.set_speed(speed)
        playback.set_running(True)
        with Frames() as frames:
            wait(SECONDS, lambda: not playback.running)
        print(f"{name:32}{frames}   reached pull {playback.position:,}")

    measure("full speed, while compiling", inf)
    compile_everything()
    for speed in SPEEDS:
        measure(f"{speed:,} pulls a second", speed, position=2000)
    for levers in (2, 30, 100, 1000):
        measure(f"{levers:,} levers, 1,000", 1000, levers=levers)
    watch.run_view.when.buttons[1].click()
    measure("estimates over time, 1,000", 1000, lead=2)
    watch.run_view.when.buttons[0].click()

    for racers in (1, 4):
        scenario = bundled("ten-slots", pulls=1_000_000, seed=racers)
        watch.open(Trial(replace(scenario, entries=scenario.entries[-racers:])))
        wait(0.3)
        playback.set_speed(inf)
        seconds = seconds_for(watch.run_action.trigger, lambda: watch.run_view.snapshot.position == 1_000_000)
        print(f"a million pulls on screen, {racers} racing: {seconds:.2f} s")
    window.close()


if __name__ == "__main__":
    main()
