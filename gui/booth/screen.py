"""What a booth shows while nobody plays: two robots at the table."""

from PySide6.QtCore import QTimer

from engine.play.cast import character_of
from engine.sessions.exhibition import exhibition
from engine.text import Text
from gui.panels.leaderboard import Leaderboard
from gui.screen import Navigator, Screen
from gui.table.table import GamingTable
from gui.widgets.layouts import Card, Plan, column, grid, sized
from gui.widgets.prose import Prose

PULL_MILLISECONDS, PAUSE_MILLISECONDS = 1100, 3000


class BoothScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.table, self.leaderboard = GamingTable(), Leaderboard(named_only=True)
        self.table.replay_milliseconds = PULL_MILLISECONDS
        self.table.footer.hide()
        self.leaderboard.period.show_index(1)
        self.leaderboard.period.hide()
        self.leaderboard.title.set_text(Text("Today's best"))
        headline, invitation = Prose(34, bold=True, gold=True), Prose(20)
        headline.set_text(Text("Can you beat the robots?"))
        invitation.set_text(Text("Press any key, or touch the screen."))
        sized(headline, height=92)
        sized(invitation, height=56)
        sized(self.leaderboard, width=290, lying_only=True)
        call = Card(column(headline, invitation, gap=0, margin=(16, 10)))
        sized(call, width=290)
        lying, upright = Plan("ab/ac", (1, 0), (0, 1)), Plan("bc/aa", (0, 1), (1, 4))
        self.setLayout(grid((self.table, call, self.leaderboard), lying, upright))
        self.pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self._next_demo)
        self.table.revealed.connect(self.pause.start)

    def enter(self) -> None:
        self.leaderboard.show_board(self.navigator.played_scenario())
        self._next_demo()

    def leave(self) -> None:
        self.pause.stop()
        self.table.stop()

    def _next_demo(self) -> None:
        self.leaderboard.refresh()  # the day may have turned
        match, star = exhibition()
        self.table.replay(match, character_of(star).name, star.policy.id)
