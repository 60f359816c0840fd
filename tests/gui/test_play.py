import threading

import pytest
from driving import LEFT_BUTTON, PATIENCE, choose, click, let_the_disk_finish, press, type_into
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from support import rates, scenario_of

from engine.play import database, scores
from engine.play.match import Match, replayed
from engine.scenarios.bundled import bundled
from gui.disk import DISK
from gui.shell.screen_specs import COMPARE, PLAY
from gui.style.appearance import APPEARANCE


@pytest.fixture
def play(window):
    press(window, "Ctrl+2")
    click((play := window.screens[PLAY]).lobby.modes.buttons[1])
    QApplication.processEvents()
    return play


def finish(qtbot, play, bet="1"):
    qtbot.waitUntil(lambda: play.table.phase != "playing")
    if play.table.phase == "betting":
        press(play.window(), bet, "Space")
    press(play.window(), "Space")


def test_pulls_made_while_an_opponent_still_thinks_all_count(window, qtbot):
    window.play(scenario := bundled("duel", pulls=117, seed=2))
    match = window.current.table.match
    press(window, *"121")
    assert match.choices == []
    qtbot.waitUntil(lambda: match.you.levers == [0, 1, 0], timeout=PATIENCE)
    assert match.opponents[0].paid == replayed(scenario, match.choices).opponents[0].paid


def test_a_whole_match_by_key_and_mouse(window, play, qtbot):
    click(play.lobby.free.play_button)
    match, stage, wanted = play.table.match, play.table.stage, [turn % 5 for turn in range(50)]
    for turn, seat in enumerate(wanted):
        if turn % 2:
            press(window, str(seat + 1))
        else:
            click(stage, stage.box(seat).center())
    assert match.you.levers == wanted
    let_the_disk_finish()
    (saved,) = scores.everything()  # while the last reels still spin
    assert (saved.score, saved.pulls, saved.player) == (match.you.score, 50, "")
    press(window, "2", "2")  # one too many is neither a pull nor the bet
    finish(qtbot, play, bet=str(match.best[0] + 1))
    click(play.debrief.why_button)
    view = play.debrief.why
    assert (play.page, "You bet right" in view.findings.accessibleName()) == (play.debrief, True)
    qtbot.waitUntil(
        lambda: (
            "10,000 times" in view.findings.accessibleName()
            and "%" in view.findings.accessibleName()
            and bool(view.found.likeness)
        ),
        timeout=PATIENCE,
    )
    click(view.go_on_button)
    qtbot.waitUntil(lambda: "Mean regret" in view.findings.accessibleName(), timeout=PATIENCE)
    assert view.regret.plot.lines[1].x[-1] == 5000
    click((view := play.debrief).replay_button)
    qtbot.waitUntil(lambda: play.table.match.you.levers == wanted[:2])
    press(window, "Space")
    type_into(view.name, "<b>Ann</b>")
    click(view.done_button)
    qtbot.waitUntil(
        lambda: [row[1] for row in play.lobby.free.leaderboard.table.content.rows] == ["<b>Ann</b>"]
    )
    assert len(scores.everything()) == 1


def test_a_double_click_or_a_touch_counts_as_made_and_a_held_key_once(window, play):
    press(window, "Space")
    stage, match = play.table.stage, play.table.match
    place = stage.mapTo(window, stage.box(1).center()).toPoint()
    QTest.mouseDClick(window.windowHandle(), LEFT_BUTTON, pos=place)
    assert match.you.levers == [1, 1]
    finger = QTest.createTouchDevice()
    QTest.touchEvent(window.windowHandle(), finger).press(0, place).commit()
    QTest.touchEvent(window.windowHandle(), finger).release(0, place).commit()
    QApplication.processEvents()
    for repeat in range(20):
        QTest.simulateEvent(play, True, Qt.Key.Key_3, Qt.KeyboardModifier.NoModifier, "3", repeat > 0)
    assert match.you.levers == [1, 1, 1, 2]


def test_a_repeat_that_qt_does_not_mark_as_one_still_counts_once(window, play):
    press(window, "Space")
    down, up = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    held = [(down, 1000), *((kind, 1500 + 40 * n) for n in range(9) for kind in (up, down)), (up, 1900)]
    for kind, moment in (*held, (down, 1960), (up, 1990), (down, 1990), (up, 2000)):
        event = QKeyEvent(kind, Qt.Key.Key_2, Qt.KeyboardModifier.NoModifier, "2")
        event.setTimestamp(moment)
        QApplication.sendEvent(play, event)
    assert play.table.match.you.levers == [1, 1, 1]


def all_that_shows(window, play):
    words = [
        (
            widget.toolTip(),
            widget.accessibleName(),
            widget.accessibleDescription(),
            getattr(widget, "text", str)(),
        )
        for widget in window.findChildren(QWidget)
    ]
    return (
        window.grab().toImage(),
        words,
        [play.table.stage.scene.description(seat) for seat in range(3)],
        play.plot_cards(),
    )


def test_different_hidden_means_with_the_same_history_look_the_same(window, play, qtbot, monkeypatch):
    monkeypatch.setattr(APPEARANCE, "still", True)
    window.prepared(COMPARE)  # or the warm-up may add its widgets between the two views
    views, histories, truths = [], [], []
    for means in ((0.5, 0.503, 0.0), (0.503, 0.5, 0.004)):
        play.open(scenario_of(rates(*means), "ucb", 50, seed=2))
        play.table.begin(match := Match(play.table.match.scenario, seats=[0, 1, 2]))
        press(window, *"1212112")
        qtbot.waitUntil(
            lambda: (
                not play.table.stage.moving and all(card.strength for card in play.lobby.free.gallery.cards)
            ),
            timeout=PATIENCE,
        )
        views.append(all_that_shows(window, play))
        histories.append([player.paid for player in match.players])
        truths.append(match.you.regrets[-1])
    assert (histories[0] == histories[1], truths[0] != truths[1]) == (True, True)
    assert views[0] == views[1]


def test_practice_shows_everything_gives_hints_and_is_not_saved(window, play, qtbot):
    click(play.lobby.free.practice, play.lobby.free.practice.rect().topLeft().toPointF() + QPointF(10, 10))
    type_into(play.lobby.free.pulls, "5")
    click(play.lobby.free.play_button)
    press(window, *"1245")
    click(play.table.hint_button)
    assert (play.table.stage.marked, play.table.stage.scene.truth is not None) == (2, True)
    press(window, "3")
    finish(qtbot, play)
    let_the_disk_finish()
    assert (play.page, scores.everything()) == (play.debrief, [])


def test_best_of_three_with_chosen_opponents_in_another_story(window, play, qtbot, monkeypatch):
    monkeypatch.setattr(APPEARANCE, "still", True)
    lobby = play.lobby
    for name in ("random", "greedy"):
        next(card for card in lobby.free.gallery.cards if card.entry.policy.id == name).click()
    choose(lobby.free.story, "Restaurants")
    type_into(lobby.free.pulls, "2")
    lobby.free.best_of_three.setChecked(True)
    press(window, "Space")
    assert [entry.policy.id for entry in play.table.match.scenario.entries] == [
        "thompson",
        "random",
        "greedy",
    ]
    assert str(play.table.counter.name) == "Meals left"
    while True:
        press(window, "1", "2", "Space", "Space")
        if play.game.series.over:
            break
        press(window, "Space")
    assert str(play.debrief.podium.headline).startswith("Best of three")
    let_the_disk_finish()
    assert len(scores.everything()) == len(play.game.series.winners) >= 2


def test_a_match_that_cannot_be_saved_waits_and_is_saved_later(window, play, qtbot, data_folder, complaints):
    play.open(scenario_of(rates(1, 1), "ucb", 2))
    let_the_disk_finish()
    database.scores_path().mkdir(parents=True)
    press(window, "1", "2")
    let_the_disk_finish()
    assert "not saved yet" in complaints.pop()
    database.scores_path().rmdir()
    window.close()
    assert [match.score for match in scores.everything()] == [2]


def test_a_slow_disk_does_not_hold_the_game_and_closing_waits_for_it(window, play, qtbot):
    disk_answers = threading.Event()
    DISK.run(window, lambda: disk_answers.wait(PATIENCE / 1000))
    play.open(scenario_of(rates(1, 1), "ucb", 2))
    press(window, "1", "2")
    finish(qtbot, play)
    type_into(play.debrief.name, "Ann")
    assert (play.page, scores.everything()) == (play.debrief, [])
    threading.Timer(0.1, disk_answers.set).start()
    window.close()
    assert [(match.player, match.score) for match in scores.everything()] == [("Ann", 2)]
