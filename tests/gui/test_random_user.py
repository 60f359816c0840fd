"""For a long run: `pytest tests/gui/test_random_user.py --actions 100000 --user-seed 7 -s`."""

import logging

from random_user import RandomUser


def test_nothing_that_a_user_does_breaks_the_window(
    request, open_window, qtbot, tmp_path, complaints, caplog
):
    user = RandomUser(request.config.getoption("user_seed"), open_window, qtbot, tmp_path / "files")
    for action in range(request.config.getoption("actions")):
        user.act()
        faults = [record for record in caplog.records if record.levelno >= logging.ERROR]
        assert not faults, f"at action {action}"
        complaints.clear()  # refusals of bad input are expected
    print(dict(user.done))
