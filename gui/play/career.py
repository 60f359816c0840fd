"""The player's levels and awards: read from disk when first needed, and saved as they are earned."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.ladder.awards import Award, Awards, save_award
from engine.ladder.level import Level, bundled_levels, own_levels
from engine.own_files import adopt
from gui.disk import DISK, Keeper
from gui.play.storing import in_sound_file, stored_awards


class Career(QObject):
    changed = Signal()

    def __init__(self, owner: QObject, keeper: Keeper) -> None:
        super().__init__(owner)
        self.levels, self.awards, self._keeper = bundled_levels(), Awards(), keeper
        self._loaded = False

    def load(self) -> None:
        if not self._loaded:
            self._loaded = True
            DISK.run(self, lambda: (own_levels(), stored_awards()), self._take_stored)

    def earn(self, awards: Iterable[Award]) -> None:
        for award in awards:
            self.awards.add([award])
            self._keeper.keep(award, partial(in_sound_file, partial(save_award, award)))
        self.changed.emit()

    def adopt(self, level: Level) -> Level:
        """One that was opened from a file joins the ladder."""
        if level.bundled:
            return next(each for each in self.levels if each.key == level.key)
        self.levels = [*(each for each in self.levels if each.key != level.key), level]
        DISK.run(self, partial(adopt, level.path, "levels"))
        self.changed.emit()
        return level

    def after(self, level: Level) -> Level | None:
        """The next level, if this one has been passed."""
        keys = [each.key for each in self.levels]
        following = self.levels[keys.index(level.key) + 1 :]
        return following[0] if following and self.awards.stars_on(level) is not None else None

    def _take_stored(self, stored: tuple[list[Level], list[Award]]) -> None:
        known = {level.key for level in self.levels}
        self.levels = self.levels + [level for level in stored[0] if level.key not in known]
        self.awards.add(stored[1])
        self.changed.emit()
