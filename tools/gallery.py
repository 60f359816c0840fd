"""Every screen and dialog, to look at: `python -m tools.gallery FOLDER [SCENE ...]`.

Each picture shows the whole display four times: dark and light, in English and in Chinese.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product, repeat
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication, QDialog

from benchmarks.harness import compile_everything, open_window, wait
from benchmarks.ladder import WAYS, seen_in
from engine.classroom.challenge import new_challenge
from engine.classroom.result_code import result_code
from engine.play.setup import for_a_match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import bundled
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.sessions.lesson import steps_of
from gui.play.lobby import FREE
from gui.shell.screen_specs import CLASS, COMPARE, LEARN, PLAY, WATCH, WELCOME
from gui.shell.window import Window
from gui.style.appearance import APPEARANCE
from gui.style.language import speak

LEVERS = (2, 10, 30, 1000)
SHEET = "Button\tViews\tClicks\nRed\t2,000\t240\nGreen\t1,000\t130\nBlue\t1,500\t140\nTotal\t4,500\t510"
Scenes = Iterator[str]  # each name is yielded while its scene is on screen


def sized(levers: int, *policies: str, **overrides: object) -> Scenario:
    scenario = bundled("ten-slots", seed=3, **overrides)
    entries = tuple(Entry(POLICIES[name]) for name in policies) or scenario.entries
    return replace(scenario, entries=entries).with_machine(scenario.machine.with_levers(levers))


def watch(window: Window, scenario: Scenario, position: int, revealed: bool = False) -> None:
    screen = window.go_to(WATCH)
    screen.open(Trial(scenario), position)
    if screen.reveal_action.isChecked() != revealed:
        screen.reveal_action.trigger()
    wait(10, lambda: screen.playback.settled)


def watching(window: Window) -> Scenes:
    watch(window, bundled("five-slots", seed=3), 0)
    yield "start"
    for name in ("streptomycin", "headlines", "restaurants", "testbed", "four-changes"):
        watch(
            window, scenario := bundled(name, seed=3), scenario.pulls * 3 // 4, revealed=name != "headlines"
        )
        yield name
    (run_view := window.built(WATCH).run_view).when.buttons[1].click()
    yield "over-time"
    run_view.when.buttons[0].click()
    (screen := window.built(WATCH)).open(Trial(bundled("five-slots", seed=3), frozen_after=200), 400)
    wait(10, lambda: screen.playback.settled)
    yield "frozen"


def presenting(window: Window) -> Scenes:
    window.set_presenting(True)
    wait(0.5)
    watch(window, sized(10), 300, revealed=True)
    yield "watch"
    window.go_to(PLAY).show_lobby()
    window.built(PLAY).lobby.free.offer(bundled("quick-match"))
    yield "lobby"
    window.play(bundled("quick-match", seed=3))
    yield from play_through(window, "quick")
    yield "debrief"
    for place in (COMPARE, CLASS, LEARN):
        window.go_to(place)
        yield place.folder
    (learn := window.built(LEARN)).open(learn.lessons[7])
    while learn.teaching and learn.player.step != "explanation":
        learn.player.move_by(1)
        wait(0.6)
        yield f"lesson-{learn.player.step}"
    learn.player.left.emit(0)
    window.set_presenting(False)
    wait(0.5)


def levers(window: Window) -> Scenes:
    for count, policy in product(LEVERS, ("ucb", "thompson")):
        watch(window, sized(count, policy, "epsilon-greedy", pulls=count * 40), count * 20, policy == "ucb")
        yield f"{count}-{policy}"


def policies(window: Window) -> Scenes:
    for name in ("epsilon-greedy", "softmax", "gradient", "exp3", "gittins", "discounted-ucb"):
        watch(window, sized(5, name), 40)
        yield name


def play_through(window: Window, name: str) -> Scenes:
    table, dice = window.built(PLAY).table, random.Random(1)
    match = table.match
    for turn in range(match.turns):
        table.pick(dice.randrange(min(len(match.seats), 40 - turn * 38 // match.turns)))
        if turn == match.turns // 2:
            wait(1)
            yield f"{name}-match"
    wait(2, lambda: table.phase == "betting")
    wait(0.6)
    table.pick(0)
    if name == "quick":
        yield "bet"
    table.go_on()
    wait(2.1)
    yield f"{name}-reveal"
    table.skip()
    wait(0.6)


def climbing(window: Window) -> Scenes:
    """Each level, played mostly as it teaches."""
    window.go_to(WELCOME)
    yield "welcome"
    (play := window.go_to(PLAY)).show_lobby()
    table, luck = play.table, np.random.default_rng(1)
    for level in (*play.career.levels, None):
        name = level.key if level else "daily"
        play.open_level(level) if level else play.lobby.ladder.daily_button.click()
        for hand in range(len(level.lengths) if level else 1):
            wait(0.5)
            wait(10, lambda: table.phase == "playing" and not table.session.in_opening)
            while table.phase == "playing" and (match := table.match).turns_left:
                way = WAYS[level.key if level else "duel"][luck.random() < 0.1]
                table.pick(way(seen_in(match, luck)))
                if match.turns_left == 5 and hand < 2:
                    wait(0.6)
                    yield f"{name}-match"
            wait(2, lambda: table.phase != "playing")
            if table.phase == "betting":
                table.pick(table.match.you.levers[-1])
                yield from ["bet"] if name == "noise" else []
                table.stake_buttons[1].click()
                wait(2)
                yield from ["reveal"] if name == "noise" else []
            table.skip()
        wait(1.6)
        yield f"{name}-debrief"
    play.show_lobby()
    yield "ladder"


def playing(window: Window) -> Scenes:
    window.go_to(PLAY).show_lobby()
    window.built(PLAY).lobby.free.offer(bundled("quick-match"))
    window.built(PLAY).lobby.turn_to(FREE)
    wait(1)
    yield "lobby"
    for count in LEVERS:
        window.play(sized(count, pulls=50))
        yield from play_through(window, str(count))
        yield f"{count}-debrief"
    (screen := window.built(PLAY)).lobby.free.offer(bundled("quick-match"))
    screen.lobby.free.practice.setChecked(True)
    screen.start()
    screen.lobby.free.practice.setChecked(False)
    for turn in range(50):
        screen.table.pick(turn % 5)
        if turn == 11:
            screen.table.hint_button.click()
            yield "practice"
    wait(2, lambda: screen.table.phase == "revealing")
    screen.table.skip()
    screen.debrief.why_button.click()
    (why := screen.debrief.why).go_on_button.click()
    wait(20, lambda: why.long_game and why.long_game.mean_regrets)
    yield "long-game"
    screen.debrief.replay_button.click()
    wait(2)
    yield "replay"
    screen.join(new_challenge(bundled("quick-match")))
    list(play_through(window, ""))
    screen.hand_in.name.setText("Ada")
    yield "hand-in"


def comparing(window: Window) -> Scenes:
    screen = window.go_to(COMPARE)
    everyone = sized(10, *(name for name in POLICIES if name != "bayes-optimal"), runs=200)
    scenarios = {name: bundled(name, seed=3) for name in ("testbed", "four-changes", "figure-2-6")}
    scenarios |= {"everyone": everyone, "2": sized(2), "1000": sized(1000, runs=32)}
    for name, scenario in scenarios.items():
        screen.open(Trial(scenario), marked=name == "2")
        wait(30, lambda: not screen.worker.running)
        yield name
    screen.open(Trial(bundled("testbed", runs=1_000_000)))
    wait(0.6)
    yield "running"


def learning(window: Window) -> Scenes:
    screen = window.go_to(LEARN)
    yield "contents"
    for number, lesson in enumerate(screen.lessons, 1):
        screen.open(lesson)
        for slide, step in enumerate(steps_of(lesson), 1):
            if step == "levers":
                screen.player.playback.set_running(False)
                screen.player.playback.seek(lesson.script.slow_start or lesson.trial.length // 2)
            wait(30, lambda: not (screen.player.comparing.running or screen.player.studying.running))
            yield f"{number:02}-{slide}-{step}"
            if step != "explanation":
                screen.player.session.move_by(1)
                screen.player.show_step()
    screen.player.move_by(1)
    yield "closing"
    screen.player.left.emit(0)


def teaching(window: Window) -> Scenes:
    screen, dice = window.go_to(CLASS), random.Random(1)
    window.built(PLAY).lobby.free.offer(bundled("quick-match"))
    screen.show_entrance()
    yield "entrance"
    screen.begin()
    wait(0.3)
    yield "code"
    assert screen.round
    challenge = screen.round.challenge
    codes = [result_code(challenge, f"Player {n}", dice.choices(range(5), k=50)) for n in range(28)]
    screen.take_results([], "\n".join([*codes, codes[3], codes[5][:-4]]))
    wait(20, lambda: screen.round.players and not screen.round.reviewing)
    for page in range(5):
        screen.page.turn_to(page)
        wait(2.2 if page in (1, 2) else 0)
        yield f"results-{page}"
    screen.ask_to_open_room()
    yield "room-dialog"
    window.findChild(QDialog).close()
    window.room.wifi = "Workshop", "bandits1"
    window.room.open("127.0.0.1", 0, afresh=True)
    wait(10, lambda: window.room.status.link)
    yield "room"
    (learn := window.go_to(LEARN)).open(learn.lessons[2])
    learn.player.move_by(1)
    yield "vote"
    window.room.close()
    window.go_to(CLASS).begin(level := window.built(PLAY).career.levels[2])
    wait(5, lambda: screen.round.challenge.level)
    games = (
        [k for free in level.rules.hands for k in (*level.opening, *[int(dice.random() < free / 8)] * free)]
        for _n in range(20)
    )
    screen.take_results(
        [],
        "\n".join(result_code(screen.round.challenge, f"Player {n}", each) for n, each in enumerate(games)),
    )
    wait(20, lambda: screen.round.players and not screen.round.reviewing)
    screen.page.turn_to(3)
    yield "pooled"
    window.kiosk.open()
    wait(3)
    yield "booth"
    window.set_presenting(False)
    wait(0.5)


def dialogs(window: Window) -> Scenes:
    watch(window, bundled("five-slots", seed=3), 0)

    def paste(text: str) -> None:
        QApplication.clipboard().setText(text)
        window.opening.paste()

    for name, show in {
        "import": lambda: paste(SHEET),
        "import-question": lambda: paste(
            "Day\tAd\tImpr.\tClicks\nMon\tA\t900\t30\nMon\tB\t200\t14\nTue\tA\t800\t31"
        ),
        "import-refused": lambda: paste("A\t1\t2\t3\nB\t4\t5\t6"),
        "typing": window.type_levers,
        "split": window.ask_about_split,
        "export": window.menus.export.trigger,
        "source": window.built(WATCH).sidebar.policies.source_button.click,
        "guide": window.menus.guide.trigger,
        "about": window.menus.about.trigger,
        "open": window.menus.open.trigger,
        "save": window.built(WATCH).file_actions[0].trigger,
        "refusal": lambda: window.opening.open_path(Path("missing.toml")),
        "menu": lambda: window.menuBar().setActiveAction(window.menuBar().actions()[0]),
        "progress": lambda: window.saving.start(Path("pulls.csv"), (share for share in repeat(0.4))),
        "policy-list": window.built(WATCH).sidebar.policies.chooser.showPopup,
    }.items():
        show()
        wait(0.5)
        yield name
        window.banner.dismiss()
        window.progress.dismiss()
        for each in filter(None, (*window.findChildren(QDialog), QApplication.activePopupWidget())):
            each.close()


def kinds(window: Window) -> Scenes:
    for name in ("visitors", "features", "revenue", "jackpots"):
        watch(window, bundled(name, seed=3), 200, revealed=True)
        yield f"watch-{name}"
        window.type_levers()
        yield f"editor-{name}"
        window.findChild(QDialog).close()
        wait(0.2)
    play, dice = window.go_to(PLAY), random.Random(1)
    play.show_lobby()
    yield "ladder"
    for name in ("visitors", "features", "late-news"):
        play.open(for_a_match(bundled(name, seed=3)))
        for turn in range(50):
            play.table.pick(dice.randrange(3))
            if turn == 20:
                wait(0.8)
                yield f"play-{name}"
        wait(1.2)
        if play.table.phase == "betting":
            play.table.skip()
        wait(2)
        yield f"reveal-{name}"
        play.table.skip()
        wait(1.5)
        yield f"debrief-{name}"
        play.debrief.why_button.click()
        wait(1)
        yield f"why-{name}"
    window.compare(
        Trial(
            bundled("late-news", last_part=0.5, sweep={"delay": [0, 10, 50, 200], "update_every": [1, 100]})
        ),
        marked=False,
    )
    wait(30, lambda: not window.screens[COMPARE].worker.running)
    yield "two-keys"
    window.compare(Trial(bundled("four-changes")), marked=False)
    window.screens[COMPARE].results.measure.buttons[-1].click()
    wait(30, lambda: not window.screens[COMPARE].worker.running)
    yield "shares"
    (screen := window.go_to(CLASS)).begin(for_a_match(bundled("visitors")))
    wait(1)
    screen.take_results(
        [],
        "\n".join(
            result_code(screen.round.challenge, str(n), dice.choices(range(3), k=50)) for n in range(9)
        ),
    )
    wait(20, lambda: screen.round.players and not screen.round.reviewing)
    screen.page.turn_to(1)
    wait(2)
    yield "class"


def whole_display(window: Window) -> Image.Image:
    image = window.screen().grabWindow(0).toImage()
    return Image.frombytes("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX")


def main(folder: Path, wanted: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    compile_everything()
    window = open_window()
    window.showMaximized()
    for part in (
        watching,
        presenting,
        levers,
        policies,
        climbing,
        playing,
        comparing,
        learning,
        teaching,
        dialogs,
        kinds,
    ):
        shots: dict[str, list[Image.Image]] = defaultdict(list)
        for language, theme in product(("en", "zh"), ("dark", "light")):
            APPEARANCE.theme_name = theme
            speak(language)
            for name in part(window) if part.__name__ in wanted or not wanted else ():
                wait(0.45)
                shots[name].append(whole_display(window))
        for name, four in shots.items():
            width, height = four[0].size
            sheet = Image.new("RGB", (2 * width, 2 * height))
            for place, shot in enumerate(four):
                sheet.paste(shot, (place % 2 * width, place // 2 * height))
            sheet.save(folder / f"{part.__name__}-{name}.png", compress_level=1)
    window.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
