"""What a booth shows while nobody plays."""

from itertools import cycle
from math import inf

from PySide6.QtCore import QTimer

from engine.one_run.snapshot import Snapshot
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from engine.text import Text
from gui.live.playback import Playback
from gui.live.run_view import RunView
from gui.panels.leaderboard import Leaderboard
from gui.screen import Navigator, Screen
from gui.widgets.layouts import Card, Plan, column, grid, sized
from gui.widgets.prose import Prose

DEMOS = ("five-slots", "restaurants", "quick-match", "streptomycin", "ten-slots")
SLOW_PULLS, SLOW_SPEED, FAST_SECONDS = 12, 1, 12
PAUSE_MILLISECONDS = 3000


class BoothScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._demos = cycle(DEMOS)
        self.flat_out = False  # for a soak test
        self.playback = Playback(self, Trial(bundled(DEMOS[0])))
        self.run_view, self.leaderboard = RunView(self.playback, with_pulls=False), Leaderboard()
        self.leaderboard.period.show_index(1)
        self.leaderboard.period.hide()
        self.leaderboard.title.set_text(Text("Today's best"))
        self.run_view.when.hide()
        self.run_view.measure.hide()
        self.run_view.reveal(True)
        headline, invitation = Prose(34, bold=True, gold=True), Prose(20)
        headline.set_text(Text("Can you beat the robots?"))
        invitation.set_text(Text("Press any key, or touch the screen."))
        sized(headline, height=92)
        sized(invitation, height=56)
        sized(self.leaderboard, width=290, lying_only=True)
        call = Card(column(headline, invitation, gap=0, margin=(16, 10)))
        sized(call, width=290)
        lying, upright = Plan("ab/ac", (1, 0), (0, 1)), Plan("bc/aa", (0, 1), (1, 4))
        self.setLayout(grid((self.run_view, call, self.leaderboard), lying, upright))
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._next_demo)
        self.run_view.shown.connect(self._pace)

    def enter(self) -> None:
        self.leaderboard.show_board(self.navigator.played_scenario())
        self._next_demo()

    def leave(self) -> None:
        self._pause.stop()
        self.playback.set_running(False)

    def _next_demo(self) -> None:
        self.leaderboard.refresh()  # the day may have turned
        self.playback.load(Trial(bundled(next(self._demos)).with_fresh_seed()))
        self.playback.set_speed(inf if self.flat_out else SLOW_SPEED)
        self.playback.set_running(True)

    def _pace(self, snapshot: Snapshot) -> None:
        if snapshot.position == snapshot.trial.length and self.isVisible():
            self._pause.start(0 if self.flat_out else PAUSE_MILLISECONDS)
        elif snapshot.position >= SLOW_PULLS and self.playback.speed == SLOW_SPEED:
            self.playback.set_speed(snapshot.trial.length / FAST_SECONDS)
