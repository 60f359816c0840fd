"""Makes the pictures in the README and the docs from the real window: `python -m tools.pictures`."""

import random

from PIL import Image

from benchmarks.harness import compile_everything, open_window, wait
from engine.classroom.result_code import result_code
from engine.lessons.lesson import lesson_files, open_lesson
from engine.paths import ROOT
from engine.room.names import free_name
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.classroom.round_page import PODIUM
from gui.shell.screen_specs import CLASS, COMPARE, LEARN, PLAY, WATCH
from gui.shell.window import Window

FOLDER = ROOT / "docs" / "pictures"
FRAME_SECONDS = 0.07


def grab(window: Window) -> Image.Image:
    image = window.grab().toImage()
    return Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")


def keep(window: Window, name: str) -> None:
    wait(1.5)
    grab(window).save(FOLDER / f"{name}.webp", quality=88)


def animation(window: Window) -> None:
    """A few single pulls, then the rest of the run at speed."""
    watch, frames = window.go_to(WATCH), []
    watch.open(Trial(bundled("five-slots", seed=12)), 14)
    wait(0.5)
    watch.playback.set_running(True)
    for speed, count in ((1, 60), (100, 62)):
        watch.playback.set_speed(speed)
        for _frame in range(count):
            wait(FRAME_SECONDS)
            frames.append(grab(window))
    watch.playback.seek(500)
    watch.reveal_action.trigger()
    keep(window, "watch")
    durations = [round(1000 * FRAME_SECONDS)] * len(frames) + [2500]
    frames[0].save(
        FOLDER / "watch-running.webp",
        append_images=[*frames[1:], grab(window)],
        duration=durations,
        quality=70,
        loop=0,
    )


def match(window: Window, dice: random.Random) -> None:
    play = window.go_to(PLAY)
    play.open(bundled("quick-match", seed=8))
    for turn in range(50):
        hopes = play.table.match.record.averages
        play.table.pick(turn % 5 if turn < 10 or dice.random() < 0.1 else int(hopes.argmax()))
        if turn == 21:
            keep(window, "play")
    wait(1.6)
    play.table.pick(play.table.match.you.levers[-1])
    play.table.skip()
    play.table.skip()
    wait(1)
    keep(window, "debrief")


def class_round(window: Window, dice: random.Random) -> None:
    classroom = window.go_to(CLASS)
    classroom.begin()
    wait(0.5)
    plays = (
        [*range(5), *dice.choices(range(5), [dice.random() ** 4 for _ in range(5)], k=45)] for _ in range(28)
    )
    codes = [result_code(classroom.round.challenge, free_name("", ()), choices) for choices in plays]
    classroom.take_results([], "\n".join(codes))
    wait(30, lambda: classroom.round.players and not classroom.round.reviewing)
    classroom.page.turn_to(PODIUM)
    wait(2)
    keep(window, "class")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    compile_everything()
    window, dice = open_window(1280, 720), random.Random(1)
    animation(window)
    match(window, dice)
    window.compare(Trial(bundled("ten-slots")), marked=False)
    wait(30, lambda: not window.screens[COMPARE].worker.running)
    keep(window, "compare")
    class_round(window, dice)
    learn = window.go_to(LEARN)
    learn.open(open_lesson(lesson_files()["thompson"]))
    learn.player.move_by(1)
    keep(window, "learn")
    window.menus.language.trigger()
    window.menus.theme.trigger()
    window.watch(Trial(bundled("restaurants", seed=2)), 40)
    keep(window, "chinese")
    window.close()


if __name__ == "__main__":
    main()
