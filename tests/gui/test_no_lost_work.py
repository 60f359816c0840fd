import html
import re
import threading

import pytest
from driving import PATIENCE, click, let_the_disk_finish, press, type_into
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from support import rates, scenario_of

from engine.classroom.challenge import new_challenge
from engine.classroom.findings import report_of
from engine.classroom.result_code import result_code
from engine.classroom.round_file import saved_rounds
from engine.files import write_whole
from engine.play import database, scores
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.jobs import in_one_step
from gui.play.lobby import FREE
from gui.shell import quitting
from gui.shell.screen_specs import CLASS, COMPARE, PLAY, WATCH
from gui.style.appearance import APPEARANCE


@pytest.fixture
def challenge():
    return new_challenge(bundled("quick-match", pulls=4))


@pytest.fixture
def play(window, monkeypatch):
    monkeypatch.setattr(APPEARANCE, "still", True)
    (play := window.go_to(PLAY)).lobby.turn_to(FREE)
    return play


def paste(window, text):
    QGuiApplication.clipboard().setText(text)
    press(window, "Ctrl+V")


def type_letters(window, text):
    for letter in text:
        QTest.keyClick(window.windowHandle(), letter)


def test_a_result_code_outlives_a_rematch_and_a_restart(window, play, challenge, open_window, qtbot):
    window.join(challenge)
    press(window, *"1234", "Space", "Space")
    type_into(play.hand_in.name, "Ann")
    code = str(play.hand_in.code.words)
    click(play.hand_in.done_button)
    press(window, "Space", "1")
    assert (play.page, play.game.challenge) == (play.table, None)
    window.close()
    play = open_window(PLAY).current
    play.lobby.result_button.click()
    qtbot.waitUntil(lambda: play.page is play.hand_in)
    assert str(play.hand_in.code.words) == code


def test_the_play_button_takes_a_typed_code_and_its_error_goes_with_it(window, play, challenge):
    box = play.lobby.code
    click(play.lobby.modes.buttons[0])
    box.field.setText("C1AA-AAAA-AAAA")
    click(play.lobby.ladder.play_button)
    assert (play.page, box.fault.isVisible()) == (play.lobby, True)
    box.field.setText(challenge.code)
    assert not box.fault.isVisible()
    click(play.lobby.ladder.play_button)
    assert play.game.challenge.code == challenge.code


def test_a_student_in_class_is_asked_and_joins_without_a_round_being_made(window, challenge):
    entrance = window.go_to(CLASS).entrance
    paste(window, challenge.code)
    click(entrance.join_button)
    let_the_disk_finish()
    assert (window.current.game.challenge.code, saved_rounds()) == (challenge.code, [])


def test_pasting_the_code_again_does_not_restart_the_match(window, play, challenge, qtbot):
    paste(window, challenge.code)
    press(window, "2", "3")
    paste(window, challenge.code)
    assert play.table.match.you.levers == [1, 2]
    play.show_lobby()
    press(window, "Space", "1")  # an ordinary match in between
    paste(window, challenge.code)
    qtbot.waitUntil(lambda: play.table.match.you.levers == [1, 2])


def test_a_match_under_way_survives_a_quit(window, play, open_window, qtbot):
    press(window, "Space", *"12512")
    paid = play.table.match.you.paid
    window.close()
    play = open_window(PLAY).current
    click(play.lobby.resume_button)
    qtbot.waitUntil(lambda: play.page is play.table)
    assert (play.table.match.you.paid, play.table.match.you.levers) == (paid, [0, 1, 4, 0, 1])
    press(play.window(), *"1" * 45)
    play.show_lobby()
    let_the_disk_finish()
    assert (len(scores.everything()), play.lobby.resume_button.isVisible()) == (1, False)


def test_a_round_comes_back_from_its_report_and_a_second_paste_flags_nobody(
    window, challenge, open_window, qtbot
):
    classroom = window.go_to(CLASS)
    type_into(classroom.entrance.reopening.field, challenge.code)
    chat = "\n".join(result_code(challenge, name, [0, 1, 2, 3]) for name in ("Ann", "Bo"))
    for _paste in range(2):
        before = classroom.round
        paste(window, chat)
        qtbot.waitUntil(
            lambda before=before: classroom.round is not before and len(classroom.round.players) == 2
        )
    assert classroom.page.flags.content.rows == []
    codes = html.unescape(re.search("(?s)<pre>(.*)</pre>", report_of(classroom.round, []))[1])
    window.close()
    for path in saved_rounds():
        path.unlink()
    classroom = open_window(CLASS).current
    paste(classroom.window(), codes)
    qtbot.waitUntil(lambda: bool(classroom.round) and len(classroom.round.players) == 2)


def test_a_name_with_a_space_starts_no_rematch_in_the_booth(window, play):
    play.lobby.free.offer(bundled("quick-match", pulls=2))
    window.kiosk.open()
    press(window, "A", "1", "1", "Space", "Space")
    type_letters(window, "ann lee")
    let_the_disk_finish()
    assert (play.page, [match.player for match in scores.everything()]) == (play.debrief, ["ann lee"])


def test_tapping_past_the_last_pull_places_no_bet(window, play, qtbot):
    play.open(scenario_of(rates(0.2, 0.8), "ucb", 2))
    for _tap in range(8):
        press(window, "1")
        qtbot.wait(100)
    assert play.table.phase == "betting"
    press(window, "2")
    qtbot.wait(50)  # for the stakes to be laid out
    click(play.table.stake_buttons[0])
    assert (play.table.phase, play.game.bet.seat) == ("revealing", 1)


def test_no_dialog_shows_the_truth_during_a_scored_match(window, play, complaints):
    play.open(scenario_of(rates(0.2, 0.8), "ucb", 9))
    window.type_levers()
    window.ask_about_split()
    assert window.findChildren(QDialog) == []
    assert ["stay hidden" in complaints.pop() for _dialog in range(2)] == [True, True]


@pytest.mark.parametrize("place", [WATCH, COMPARE, PLAY])
def test_typed_levers_come_back_after_a_click_on_the_arrow(window, place):
    screen, typed = window.go_to(place), scenario_of(rates(0.2, 0.8, names=["Tea", "Coffee"]), "ucb", 50, 32)
    screen.take_scenario(typed) or screen.open(Trial(typed))
    counter = screen.lobby.free.levers if place is PLAY else screen.sidebar.machine.levers
    counter.setFocus()
    press(window, "Up", "Up")
    assert window.scenario_in_view().machine.levers == 4
    press(window, "Ctrl+Z")
    assert (window.scenario_in_view().machine, counter.value()) == (typed.machine, 2)
    window.menus.redo.trigger()
    assert counter.value() == 4


def test_quitting_with_a_match_on_a_full_disk_asks_and_quits_once_it_is_saved(
    window, play, qtbot, complaints
):
    play.open(scenario_of(rates(1, 1), "ucb", 2))
    let_the_disk_finish()
    database.scores_path().mkdir(parents=True)
    press(window, "1", "2")
    assert not window.close()
    assert "scores.sqlite" in window.quitting.question.cause.text()
    qtbot.waitUntil(lambda: bool(complaints))
    complaints.clear()
    database.scores_path().rmdir()
    qtbot.waitUntil(lambda: not window.isVisible())
    assert ([match.score for match in scores.everything()], window.quitting.lost) == ([2], False)


def test_quitting_during_a_slow_save_asks_and_can_be_called_off(window, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(quitting, "SILENT_SECONDS", 0)
    disk_answers, path = threading.Event(), tmp_path / "slow.csv"
    window.saving.start(
        path, in_one_step(lambda: disk_answers.wait(PATIENCE / 1000) and write_whole(path, b"x"))
    )
    assert not window.close()
    assert "slow.csv" in window.quitting.question.cause.text()
    window.quitting.question.stay_button.click()
    disk_answers.set()
    qtbot.waitUntil(lambda: not window.saving.unsaved)
    QApplication.processEvents()
    assert (window.isVisible(), path.read_text()) == (True, "x")
