"""Controls that take a value. None reacts to a wheel that merely passes over it."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QLocale, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QSlider,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from engine.text import typed_number
from gui.notices import refusals_shown
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import fitted, shortened
from gui.widgets.basics import Button, Words, describe, plain_tip
from gui.widgets.layouts import row

Key = Qt.Key
ARROWS = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End)


def asks_for_key(event: QEvent, *keys: Qt.Key) -> bool:
    """Whether Qt is asking the focused widget to choose between itself and a shortcut for one of these."""
    return (
        event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in keys
    )


class Slider(QSlider):
    def __init__(self, steps: int, name: Words, tip: Words = "") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(0, steps)
        self.setPageStep(max(1, steps // 10))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, tip)

    def show_value(self, value: int) -> None:
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Bring the handle to the click, so that the same press drags it.
        handle = APPEARANCE.px(16)
        place, span = round(event.position().x() - handle / 2), self.width() - handle
        self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), place, span))
        super().mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, *ARROWS):
            event.accept()
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Chooser(QComboBox):
    chosen = Signal(object)

    def __init__(self, name: Words, tip: Words = "") -> None:
        super().__init__()
        self._options: list[tuple[Any, Words, Words, bool]] = []
        self._current: Any = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.activated.connect(self._activate)
        describe(self, name, tip)
        on_appearance_change(self, self._fill)

    @property
    def value(self) -> Any:
        return self._current

    def offer(
        self, options: Iterable[tuple[Any, Words] | tuple[Any, Words, Words, bool]], current: Any
    ) -> None:
        """Each option is a value and its name, and perhaps a tip and whether it can be chosen."""
        offered = [option if len(option) == 4 else (*option, "", True) for option in options]
        if (offered, current) != (self._options, self._current):
            self._options, self._current = offered, current
            self._fill()

    def _fill(self) -> None:
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        self.clear()
        for index, (value, name, tip, enabled) in enumerate(self._options):
            self.addItem(str(name))
            model.item(index).setToolTip(plain_tip(tip))
            model.item(index).setEnabled(enabled)
            if value == self._current:
                self.setCurrentIndex(index)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(
            min(APPEARANCE.px(480), self.view().sizeHintForColumn(0) + APPEARANCE.px(24))
        )
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt does, but a long name shrinks a little, and then ends in an ellipsis and not in half a letter."""
        self.initStyleOption(option := QStyleOptionComboBox())
        room = self.width() - APPEARANCE.px(36)
        font = fitted(self.currentText(), self.font(), room, APPEARANCE.px(11))
        option.currentText = shortened(self.currentText(), font, room)
        with (painter := QStylePainter(self)):
            painter.setFont(font)
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def _activate(self, index: int) -> None:
        self._current = self._options[index][0]
        self.chosen.emit(self._current)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Counter(QSpinBox):
    def __init__(self, low: int, high: int, name: Words, tip: Words = "") -> None:
        super().__init__(minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        self.setLocale(QLocale(QLocale.Language.English))
        self.setGroupSeparatorShown(True)
        self.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        on_appearance_change(self, lambda: self.setMinimumWidth(APPEARANCE.px(60)))
        if high > 1000:
            self.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
        describe(self, name, tip)

    def show_value(self, value: int) -> None:
        if value != self.value():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, Key.Key_Space):
            self.clearFocus()  # takes the value, and leaves the key to Run
            return False
        if asks_for_key(event, Key.Key_Z, Key.Key_Y):
            return False  # undo is for the scenario, not for the digits
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class NumberField(QLineEdit):
    """Hands over what was typed; the engine decides whether it is right."""

    entered = Signal(object)

    def __init__(
        self, name: Words, tip: Words = "", role: str = "", whole: bool = False, lists: bool = False
    ) -> None:
        """With `lists`, it also takes several numbers with spaces between them."""
        super().__init__()
        self._whole, self._lists = whole, lists
        self.setProperty("role", role)
        self.editingFinished.connect(self._enter)
        describe(self, name, tip)

    def _enter(self) -> None:
        if self.isModified():
            self.setModified(False)
            with refusals_shown():
                words = self.text().replace(", ", " ").split() if self._lists else ()
                several = [typed_number(word, self._whole) for word in words]
                self.entered.emit(several if several[1:] else typed_number(self.text(), self._whole))

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, Key.Key_Space) and not self._lists:
            self.clearFocus()
            return False
        return super().event(event)


class Switch(QCheckBox):
    def __init__(self, name: Words, tip: Words = "") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name, tip)
        on_appearance_change(self, lambda: self.setText(str(name).replace("&", "&&")))

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, Key.Key_Space):
            event.accept()
            return True
        return super().event(event)


class Segments(QWidget):
    """One choice of a few, all in view."""

    chosen = Signal(int)

    def __init__(self, options: Sequence[tuple[Words, Words]], role: str = "segment") -> None:
        super().__init__()
        self.buttons = [Button(name, role=role, tip=tip) for name, tip in options]
        self._group = QButtonGroup(self)
        for index, button in enumerate(self.buttons):
            button.setCheckable(True)
            self._group.addButton(button, index)
        self.buttons[0].setChecked(True)
        self._group.idClicked.connect(self.chosen)
        self.setLayout(row(*self.buttons, gap=2))

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def show_index(self, index: int) -> None:
        """-1 for none."""
        self._group.setExclusive(False)
        for place, button in enumerate(self.buttons):
            button.setChecked(place == index)
        self._group.setExclusive(True)
