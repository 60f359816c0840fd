import re
import shutil

import pytest
from driving import PATIENCE, click, drop, let_the_disk_finish, press, save_as, settle, type_into
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from support import STORED, leverlab

from engine.paths import data_folder
from engine.play import scores
from engine.text import language
from gui.classroom.round_page import EVERYONE
from gui.compare.screen import CompareScreen
from gui.play.screen import PlayScreen
from gui.shell.manual import Manual
from gui.shell.screen_specs import BOOTH, CLASS, COMPARE, LEARN, PLAY, TABS
from gui.style.appearance import APPEARANCE


def test_a_clicker_alone_goes_through_every_lesson(window, qtbot):
    press(window, "Ctrl+4", "PgDown")
    learn = window.current
    player = learn.player
    for lesson in learn.lessons:
        assert (player.lesson.script, player.step) == (lesson.script, "show")
        press(window, *["PgDown"] * len(lesson.shows))
        assert player.step == "question"
        press(window, str(lesson.script.expected), "PgDown")
        assert (player.playback.trial.scenario, player.playback.running) == (player.lesson.scenario, True)
        while player.step != "verdict":
            press(window, "PgDown")
        qtbot.waitUntil(lambda: "You " in str(player.headline.words), timeout=PATIENCE)
        assert str(player.session.verdict) in str(player.caption.words)
        assert ("were right" in str(player.headline.words)) == player.session.verdict.as_expected
        press(window, "Right", "PgUp", "Right", "PgDown")
    assert learn.words.isVisible()


def test_a_clicker_alone_walks_a_course_and_going_back_finds_the_same_round(window, qtbot):
    learn, guide, seen = window.go_to(LEARN), window.course, {}
    click(learn.contents.course_tiles[0])
    classroom = window.current
    for _click in range(150):
        qtbot.waitUntil(lambda: window.current is learn or classroom.round is not None, timeout=PATIENCE)
        seen[guide.place] = window.current
        press(window, "PgDown")
    assert list(seen.values()) == [classroom, *[learn] * 6, classroom, *[learn] * 3]
    first = guide.challenges[0]
    guide.go_to(0)
    qtbot.waitUntil(lambda: classroom.round.challenge == first, timeout=PATIENCE)
    press(window, "F8")
    assert "Open the room" in str(window.course_bar.notes.notes.words)


def test_help_opens_the_manual_in_the_windows_language(window):
    press(window, "F1")
    (manual,) = window.findChildren(Manual)
    manual.turn_to("glossary")
    assert "Regret" in manual.text.toPlainText()
    window.menus.language.trigger()
    assert "遗憾" in manual.text.toPlainText()


def test_a_lecturers_own_lesson_opens_and_leads_into_compare(window, qtbot, tmp_path):
    drop(window, shutil.copy(STORED / "lesson.toml", tmp_path))
    player = window.screens[LEARN].player
    press(window, *["Right"] * 4)
    click(player.explanation.try_button)
    assert (window.current, window.current.scenario) == (window.screens[COMPARE], player.lesson.scenario)


def test_a_class_round_from_code_to_leaderboard_and_after_a_restart(
    open_window, qtbot, tmp_path, monkeypatch
):
    presenter = open_window(CLASS)
    classroom = presenter.current
    classroom.entrance.codes_button.click()
    qtbot.waitUntil(lambda: classroom.round is not None, timeout=PATIENCE)
    student, chat, earned = open_window(PLAY), [], {}
    monkeypatch.setattr(APPEARANCE, "still", True)
    play = student.current
    for name, key in (("Ann", "1"), ("=Bo", "2")):
        type_into(play.lobby.code.field, str(classroom.page.gathering.code.words).lower())
        if chat:  # the second player on one computer
            qtbot.waitUntil(lambda: play.page is play.hand_in)
            click(play.hand_in.next_button)
        press(student, *key * 50, "Space", "Space")
        type_into(play.hand_in.name, name)
        chat.append(f"{name}: {QGuiApplication.clipboard().text()}")
        earned[name] = f"{play.table.match.you.score:.0f}"
        click(play.hand_in.done_button)
        click(play.debrief.done_button)
    let_the_disk_finish()
    assert sorted(match.player for match in scores.everything()) == ["=Bo", "Ann"]

    QGuiApplication.clipboard().setText(f"{chat[0]}\n{chat[0][:-3]}")
    classroom.page.paste_button.click()
    qtbot.waitUntil(lambda: len(classroom.page.flags.content.rows) == 1)
    (tmp_path / "result.txt").write_text(chat[1])
    drop(presenter, tmp_path / "result.txt")
    qtbot.waitUntil(lambda: len(classroom.round.players) == 2)
    presenter.close()

    restarted = open_window(CLASS)
    classroom = restarted.current
    qtbot.waitUntil(lambda: classroom.round is not None)
    classroom.page.turn_to(EVERYONE)
    assert {row[1]: row[2] for row in classroom.page.standings.board.content.rows} == earned
    assert [words.split()[0] for _score, words, _colour in classroom.page.standings.spread.spread.marks] == [
        "Scout",
        "Dreamer",
    ]
    for action, name, expected in (
        (classroom.csv_action, "c.csv", "'=Bo"),
        (classroom.report_action, "c.html", ">Ann</td>"),
    ):
        action.trigger()
        save_as(qtbot, restarted, tmp_path / name)
        assert expected in (tmp_path / name).read_text(encoding="utf-8")
    classroom.page.standings.board.picked.emit(0)
    assert restarted.current.table.phase == "replaying"
    qtbot.waitUntil(restarted.isActiveWindow)
    press(restarted, "Space")
    assert restarted.current is classroom


def test_screens_made_ahead_do_nothing_until_visited_and_then_catch_up(window, qtbot):
    qtbot.waitUntil(lambda: window.findChild(CompareScreen) is not None, timeout=PATIENCE)
    play, compare = window.findChild(PlayScreen), window.findChild(CompareScreen)
    assert (play.lobby.free.gallery.cards, compare.worker.progress) == ([], None)
    assert not list(data_folder().glob("*"))
    press(window, "Ctrl+Shift+L", "Ctrl+2")
    assert (window.current, play.lobby.ladder.play_button.text().isascii()) == (play, False)
    assert sum(card.isChecked() for card in play.lobby.free.gallery.cards) == len(
        play.lobby.free.scenario.entries
    )


def test_presenting_hides_the_settings_and_thickens_the_lines(window):
    usual = APPEARANCE.line_width
    press(window, "F11")
    assert (window.isFullScreen(), window.current.sidebar.isVisible(), APPEARANCE.line_width > usual) == (
        True,
        False,
        True,
    )
    press(window, "Esc")
    assert (window.isFullScreen(), window.current.sidebar.isVisible()) == (False, True)


def test_the_booth_invites_plays_and_returns_to_its_demo(window, qtbot):
    window.menus.booth.trigger()
    booth = window.current
    assert (booth.table.phase, all(seat.face for seat in booth.table.scoreboard.seats)) == ("replaying", True)
    for name in ("", "Ann"):  # only a name goes on the booth's board
        press(window, "A")
        play = window.current
        assert (play.table.phase, booth.table.phase) == ("playing", "over")
        press(window, *"1" * 50)
        qtbot.waitUntil(lambda play=play: play.table.phase == "betting")
        press(window, "Space", "Space")
        type_into(play.debrief.name, name)
        window.kiosk.idle.timeout.emit()
    qtbot.waitUntil(lambda: (window.current, len(booth.leaderboard.table.content.rows)) == (booth, 1))
    press(window, "Esc")
    assert (window.kiosk.on_duty, window.header.isVisible()) == (False, True)


def test_chinese_comes_live_on_every_screen_and_the_run_stays(window, qtbot):
    press(window, "End")
    shown = settle(qtbot, watch := window.current)
    window.go_to(COMPARE)
    qtbot.waitUntil(lambda: window.current.results.findings is not None, timeout=PATIENCE)
    for name in TABS:
        window.go_to(name)
    window.current.begin()
    qtbot.waitUntil(lambda: window.current.round is not None, timeout=PATIENCE)
    press(window, "Ctrl+Shift+L", "Ctrl+1")
    assert (language(), settle(qtbot, watch), watch.run_view.race.plot.up.name) == (
        "zh",
        shown,
        "遗憾（越低越好）",
    )
    bar = window.menuBar()
    assert all(bar.rect().contains(bar.actionGeometry(menu)) and menu.text() for menu in bar.actions())
    assert not [each for each in bar.findChildren(QAbstractButton) if each.isVisible()]  # the overflow button
    for place in TABS:
        window.go_to(place)
    widgets = window.findChildren(QWidget)
    words = [each.text() for each in widgets if isinstance(each, QLabel | QAbstractButton)]
    words += [
        text for each in widgets for text in (each.accessibleName(), re.sub("<[^>]*>", "", each.toolTip()))
    ]
    assert [text for text in words if re.search("[a-z]{3,} [a-z]{2,}", text)] == []


@pytest.mark.parametrize("writable", [True, False])
def test_the_check_command(data_folder, writable):
    from engine.native.store import KERNELS
    from engine.policies import POLICIES

    assert all(kernel.result() for kernel in KERNELS.request_all(POLICIES.values()))
    if not writable:
        data_folder.write_text("a file where the folder should be")
    done = leverlab("check")
    problems = [
        line for line in done.stdout.splitlines() if line.startswith("  ") and "font for Chinese" not in line
    ]
    assert ("Policies: ready" in done.stdout, done.stderr) == (True, "")
    assert ["cannot be written" in line for line in problems[:1]] == ([] if writable else [True])
    assert done.returncode == ("not ready" in done.stdout)
    assert not writable or [path.name for path in data_folder.iterdir()] == ["leverlab.log"]


def test_no_screen_flashes_a_stray_window(window, strays):
    for name in (*TABS, BOOTH):
        window.go_to(name)
    window.go_to(LEARN).open(window.screens[LEARN].lessons[0])
    assert strays == []
