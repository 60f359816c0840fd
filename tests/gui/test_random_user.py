"""For a long run: `pytest tests/gui/test_random_user.py --actions 100000 --user-seed 7`."""

import logging

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import qInstallMessageHandler
from random_user import RandomUser


def test_nothing_that_a_user_does_breaks_the_window(
    request, open_window, qtbot, tmp_path, complaints, caplog
):
    warnings = []
    # pytest-qt listens too, but not under -s, and it only speaks up at the end.
    usual = qInstallMessageHandler(lambda _kind, _place, words: warnings.append(words))
    request.addfinalizer(lambda: qInstallMessageHandler(usual))
    collector = GarbageCollector(interval=0.5)
    request.addfinalizer(lambda: collector.timer.stop())
    user = RandomUser(request.config.getoption("user_seed"), open_window, qtbot, tmp_path / "files")
    with qtbot.captureExceptions() as exceptions:
        for action in range(request.config.getoption("actions")):
            user.act()
            faults = [record for record in caplog.records if record.levelno >= logging.ERROR]
            ours = [words for words in warnings if not words.startswith("This plugin does not support")]
            assert (faults, exceptions, ours) == ([], [], []), f"at action {action}"
            warnings.clear()
            complaints.clear()  # refusals of bad input are expected
    print(dict(user.done))
