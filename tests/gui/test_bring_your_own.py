from driving import PATIENCE, answer_file_dialog, drop, press, settle
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from engine.policies import POLICIES
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.shell.screen_specs import WATCH


def test_a_new_policy_plays_reloads_and_survives_mistakes(window, qtbot, tmp_path, complaints):
    watch, path = window.screens[WATCH], tmp_path / "bold_idea.py"
    watch.open(Trial(bundled("five-slots", seed=4)), 60)
    window.menus.policies[0].trigger()
    answer_file_dialog(window, path)
    qtbot.waitUntil(lambda: "bold-idea" in POLICIES, timeout=PATIENCE)
    first = settle(qtbot, watch)
    assert (first.trial.racers[0].policy.name, list(watch.sidebar.policies.controls)) == (
        "Bold idea",
        ["curiosity"],
    )

    text = path.read_text(encoding="utf-8")
    for mistake in ("if turn.t > 40: raise ValueError", "if if"):
        path.write_text(
            text.replace("    if lever.pulls", f"    {mistake}\n    if lever.pulls"), encoding="utf-8"
        )
        qtbot.waitUntil(lambda: bool(complaints), timeout=PATIENCE)
        assert "bold_idea.py, line 11" in complaints.pop()
        assert settle(qtbot, watch) is first

    path.write_text(text.replace("return lever.estimate +", "return -lever.estimate +"), encoding="utf-8")
    qtbot.waitUntil(lambda: "-lever" in watch.trial.racers[0].policy.source, timeout=PATIENCE)
    assert settle(qtbot, watch).curves[0].regret[-1] > first.curves[0].regret[-1]
    press(window, "Ctrl+2")
    assert "bold-idea" in [card.entry.policy.id for card in window.current.lobby.free.gallery.cards]

    window.current.take_policy(POLICIES["bold-idea"], new=True)
    press(window, "Ctrl+5", "Ctrl+N")
    qtbot.waitUntil(lambda: window.current.round is not None, timeout=PATIENCE)
    assert [entry.policy.id for entry in window.current.round.challenge.scenario.entries] == [
        "ucb",
        "thompson",
    ]
    complaints[:] = [text for text in complaints if "interpreted" not in text]


def test_a_dropped_program_is_not_run(window, tmp_path, complaints):
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    drop(window, tmp_path / "trap.py")
    assert "Load policy" in complaints.pop()
    assert not (tmp_path / "ran").exists()


def test_pasted_cells_become_the_machine(window, qtbot):
    QGuiApplication.clipboard().setText("Button\tViews\tClicks\n<b>Red\t200\t24\nGreen\t100\t30\n")
    press(window, "Ctrl+V")
    dialog = window.findChild(QDialog)
    qtbot.waitUntil(dialog.use_button.isEnabled)
    dialog.use_button.click()
    machine = settle(qtbot, window.current).trial.scenario.machine
    assert (machine.names, machine.means) == (("<b>Red", "Green"), (0.12, 0.3))
