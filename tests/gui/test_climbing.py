from datetime import date

import pytest
from driving import PATIENCE, click, drop, let_the_disk_finish, press, settle
from PySide6.QtGui import QGuiApplication
from support import STORED

from engine.play import scores
from gui.shell.screen_specs import LEARN, PLAY, WATCH, WELCOME
from gui.sound.speaker import SPEAKER, Mixer
from gui.sound.synthesis import SCORES, samples_of
from gui.style.appearance import APPEARANCE


@pytest.fixture
def play(window, monkeypatch):
    monkeypatch.setattr(APPEARANCE, "still", True)
    return window.go_to(PLAY)


@pytest.fixture
def heard():
    cues = []
    SPEAKER.played.connect(cues.append)
    yield cues
    SPEAKER.played.disconnect(cues.append)


def play_hand(qtbot, play):
    """It follows the wins, and stops at the bet or the reveal."""
    table = play.table
    qtbot.waitUntil(
        lambda: play.page is table and table.phase == "playing" and not table.session.in_opening,
        timeout=PATIENCE,
    )
    while table.match.turns_left:
        record = table.match.record
        press(play.window(), str(((1 + record.won) / (2 + record.pulls)).argmax() + 1))
    qtbot.waitUntil(lambda: table.phase != "playing")


def graded(qtbot, play):
    qtbot.waitUntil(lambda: play.page is play.debrief and len(play.debrief.grades) == 2, timeout=PATIENCE)
    return play.debrief.grades[0]


def test_a_level_by_keyboard_opens_the_next_and_is_remembered(window, play, qtbot, open_window, heard):
    assert [tile.isEnabled() for tile in play.lobby.ladder.tiles[:2]] == [True, False]
    press(window, "Space")
    play_hand(qtbot, play)
    assert (play.table.phase, heard.count("handle"), heard.count("tick")) == ("revealing", 10, 5)
    qtbot.wait(200)
    assert play.page is play.table  # the reveal waits
    press(window, "Space")
    assert graded(qtbot, play).stars == 3
    before = play.debrief.review.decision
    press(window, "Right")
    assert play.debrief.review.decision == before + 1
    press(window, "Space")
    qtbot.waitUntil(
        lambda: play.game.level.key == "lucky-once" and play.table.match.you.paid == [1], timeout=PATIENCE
    )
    window.close()
    ladder = open_window(PLAY).current.lobby.ladder
    let_the_disk_finish()
    assert [(tile.stars, tile.isEnabled()) for tile in ladder.tiles[:3]] == [
        (3, True),
        (None, True),
        (None, False),
    ]
    assert scores.everything() == []


def test_a_presenter_can_open_any_level_and_go_on_to_its_lesson(window, play, qtbot):
    play.open_all.trigger()
    click(play.lobby.ladder.tiles[-1])
    play_hand(qtbot, play)
    press(window, str(play.table.match.best[0] + 1))
    play.table.stake_buttons[2].click()
    press(window, "Space")
    graded(qtbot, play)
    assert play.career.awards.chips == 3
    play.debrief.lesson_button.click()
    assert (window.current, window.current.player.lesson.scenario.title) == (
        window.screens[LEARN],
        "One run proves nothing",
    )


def test_a_dropped_level_is_played_hand_by_hand_and_joins_the_ladder(window, play, qtbot, open_window):
    drop(window, STORED / "level.toml")
    play_hand(qtbot, play)
    window.close()
    play = open_window(PLAY).current
    let_the_disk_finish()
    assert str(play.lobby.ladder.tiles[-1].level.title) == "A lecturer's level"
    play.lobby.resume_button.click()
    play_hand(qtbot, play)
    press(play.window(), "Space")
    assert [len(review.costs) for review in graded(qtbot, play).reviews] == [4, 7]


def test_the_daily_machine_gives_one_try_and_a_strip(window, play, qtbot, open_window):
    click(play.lobby.ladder.daily_button)
    play_hand(qtbot, play)
    levers = play.table.match.you.levers
    window.close()
    play = open_window(PLAY).current
    let_the_disk_finish()
    assert play.lobby.ladder.daily_line.text().endswith(": 1")
    play.lobby.ladder.daily_button.click()
    assert graded(qtbot, play).reviews[0].played.levers == levers
    play.debrief.share_button.click()
    assert QGuiApplication.clipboard().text().startswith(f"Leverlab {date.today()}")


def test_staying_plays_up_to_the_count_down_and_m_mutes(window, play, qtbot, heard):
    press(window, "M", "Space")
    qtbot.waitUntil(lambda: play.page is play.table, timeout=PATIENCE)
    press(window, "2", "Space")
    qtbot.waitUntil(lambda: not play.table.session.staying, timeout=PATIENCE)
    assert (play.table.match.you.levers, play.table.counter.counting_down, heard) == ([1] * 5, True, [])
    assert window.settings.muted


def test_sounds_are_mixed_without_clipping_and_end_in_silence():
    for cue in SCORES:
        samples = samples_of(cue)
        assert (0.05 < abs(samples).max() < 1, abs(samples[[0, -1]]).max() < 1e-3) == (True, True)
    next(stream := (mixer := Mixer()).stream())
    mixer.add(samples_of("coins"))
    assert (any(stream.send(44_100)), stream.send(10)) == (True, bytes(20))


def test_the_welcome_and_watch_pull_a_lever_that_is_clicked(window, qtbot):
    welcome = window.go_to(WELCOME)
    qtbot.wait(50)
    click(welcome.stage, welcome.stage.box(1).center())
    assert (welcome.match.you.levers, window.settings.welcomed) == ([1], True)
    click(welcome.doors[0])
    watch = window.screens[WATCH]
    assert watch.playback.running
    press(window, "Home")
    settle(qtbot, watch)
    click(stage := watch.run_view.stage, stage.box(3).center())
    shown = settle(qtbot, watch)
    assert (shown.position, shown.lever, str(shown.why.sentence)[:13]) == (1, 3, "You pulled it")
