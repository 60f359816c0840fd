"""How Qt's own widgets look."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.paths import ASSETS
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.theme import Theme


def styled(*parts: QWidget) -> None:
    """Each part of the window has a sheet of its own, so that one out of sight is restyled only when shown."""
    for part in parts:
        on_appearance_change(part, partial(restyle, part))


def restyle(part: QWidget) -> None:
    if part.styleSheet() != (sheet := style_sheet(APPEARANCE.theme, APPEARANCE.scale)):
        part.setStyleSheet(sheet)


def style_sheet(theme: Theme, scale: float) -> str:
    def px(size: float) -> str:
        return f"{round(size * scale)}px"

    def image(name: str) -> str:
        return f'url("{(ASSETS / "icons" / name).as_posix()}.svg")'

    t = theme
    return f"""
    * {{ font-size: {px(14)}; outline: 0; }}
    QFrame[role=card] {{ background: {t.panel}; border-radius: {px(12)}; }}
    QFrame[role=notice] {{ background: {t.raised}; border: 2px solid {t.muted}; border-radius: {px(10)}; }}
    QFrame[role=notice][fault=true] {{ border-color: {t.danger}; }}
    QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QWidget {{ background: transparent; border: 0; }}
    QLabel[role=muted] {{ color: {t.muted}; font-size: {px(13)}; }}
    QLabel[role=fault] {{ color: {t.danger}; }}
    QLabel[role=heading] {{ font-weight: 600; font-size: {px(15)}; }}
    QLabel[role=brand] {{ font-weight: 600; font-size: {px(18)}; }}
    QLabel[role=lead] {{ font-size: {px(18)}; }}
    QLabel[role=story] {{ font-size: {px(17)}; }}
    QLabel[role=title] {{ font-weight: 600; font-size: {px(28)}; }}
    QLabel[role=formula] {{ background: {t.raised}; border-radius: {px(8)}; padding: {px(7)} {px(8)}; }}

    QPushButton {{ background: {t.raised}; border: 2px solid transparent; border-radius: {px(8)};
        padding: 0 {px(10)}; min-height: {px(28)}; }}
    QPushButton:hover, QPushButton:pressed {{ background: {t.hover}; }}
    QPushButton:checked {{ background: {t.hover}; color: {t.accent_text}; }}
    QPushButton[role=primary] {{ background: {t.accent}; color: {t.on_accent}; font-weight: 600;
        padding: 0 {px(18)}; min-height: {px(34)}; font-size: {px(15)}; }}
    QPushButton[tall=true] {{ min-height: {px(48)}; }}
    QPushButton[role=primary]:hover {{ background: #FFD06E; }}
    QPushButton[role=primary]:disabled {{ background: {t.raised}; }}
    QPushButton[role=quiet], QPushButton[role=tab], QPushButton[role=segment] {{
        background: transparent; color: {t.muted}; }}
    QPushButton[role=quiet] {{ padding: 0 {px(5)}; }}
    QPushButton[role=quiet]:hover, QPushButton[role=segment]:hover {{ background: {t.hover}; color: {t.text}; }}
    QPushButton[role=tab] {{ font-weight: 600; font-size: {px(15)}; padding: 0 {px(14)}; }}
    QPushButton[role=tab]:hover {{ color: {t.text}; }}
    QPushButton[role=tab]:checked {{ background: {t.panel}; color: {t.text}; }}
    QPushButton[role=mode] {{ background: transparent; color: {t.muted}; font-weight: 600; padding: 0 {px(14)}; }}
    QPushButton[role=mode]:hover, QPushButton[role=mode]:checked {{ background: {t.raised}; color: {t.text}; }}
    QPushButton[role=segment] {{ font-size: {px(13)}; padding: 0 {px(6)}; min-height: {px(20)};
        border-radius: {px(6)}; }}
    QPushButton[role=segment]:checked {{ background: {t.raised}; color: {t.text}; }}
    QPushButton:disabled {{ color: {t.muted}; }}
    QPushButton:focus {{ border-color: {t.text}; }}

    QComboBox, QAbstractSpinBox, QLineEdit, QPlainTextEdit, QTextEdit {{ background: {t.raised};
        border: 2px solid transparent; border-radius: {px(8)}; padding: 0 {px(6)}; min-height: {px(28)}; }}
    QDialog QComboBox, QDialog QAbstractSpinBox, QDialog QLineEdit,
    QDialog QPushButton[role=""] {{ border-color: {t.line}; }}
    QComboBox:focus, QAbstractSpinBox:focus, QLineEdit:focus, QPlainTextEdit:focus, QTextEdit:focus,
    QDialog QPushButton[role=""]:focus {{ border-color: {t.muted}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QDialogButtonBox QPushButton {{ min-width: {px(56)}; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: 0; width: {px(22)}; }}
    QComboBox::down-arrow {{ image: {image("down")}; width: {px(12)}; height: {px(12)}; }}
    QComboBox QAbstractItemView {{ background: {t.raised}; border: 1px solid {t.muted}; padding: {px(4)}; }}
    QComboBox QAbstractItemView::item {{ min-height: {px(24)}; padding: 0 {px(6)}; border-radius: {px(5)}; }}
    QComboBox QAbstractItemView::item:selected {{ background: {t.hover}; color: {t.text}; }}
    QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: 0; width: {px(16)}; }}
    QAbstractSpinBox::up-arrow {{ image: {image("up")}; width: {px(10)}; height: {px(10)}; }}
    QAbstractSpinBox::down-arrow {{ image: {image("down")}; width: {px(10)}; height: {px(10)}; }}
    QLineEdit[role=outlined] {{ border-color: {t.muted}; }}
    QLineEdit[role=outlined]:focus {{ border-color: {t.accent}; }}
    QLineEdit[role=lead] {{ font-size: {px(18)}; min-height: {px(40)}; }}
    QLineEdit[role=value] {{ background: transparent; min-height: {px(18)}; padding: 0 {px(2)};
        font-weight: 600; border-radius: {px(5)}; }}
    QLineEdit[role=value]:hover, QLineEdit[role=value]:focus {{ background: {t.raised}; }}

    QSlider {{ min-height: {px(20)}; }}
    QSlider::groove:horizontal {{ height: {px(4)}; background: {t.hover}; border-radius: {px(2)}; }}
    QSlider::sub-page:horizontal {{ background: {t.muted}; border-radius: {px(2)}; }}
    QSlider::handle:horizontal {{ background: {t.text}; width: {2 * round(8 * scale)}px;
        margin: -{px(6)} 0; border-radius: {round(8 * scale) - 1}px; }}
    QSlider::handle:horizontal:focus, QSlider::handle:horizontal:hover {{ background: {t.accent}; }}
    QCheckBox {{ spacing: {px(8)}; border: 2px solid transparent; border-radius: {px(5)}; }}
    QCheckBox:focus {{ border-color: {t.muted}; }}
    QCheckBox::indicator {{ width: {px(18)}; height: {px(18)}; border-radius: {px(5)};
        background: {t.hover}; }}
    QCheckBox::indicator:checked {{ background: {t.accent}; image: {image("tick")}; }}
    QProgressBar {{ background: {t.hover}; border: 0; border-radius: {px(3)}; max-height: {px(6)}; }}
    QProgressBar::chunk {{ background: {t.accent}; border-radius: {px(3)}; }}

    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(10)}; margin-left: {px(3)}; }}
    QScrollBar:horizontal {{ height: {px(8)}; }}
    QScrollBar::handle {{ background: {t.hover}; border-radius: {px(3)}; min-height: {px(24)}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}

    QTableView {{ background: {t.panel}; border: 0; gridline-color: {t.line};
        selection-background-color: {t.hover}; selection-color: {t.text}; }}
    QTableView::item {{ padding: 0 {px(3)}; }}
    QTableView::item:selected {{ background: {t.hover}; }}
    QTableView QLineEdit {{ min-height: 0; border-radius: 0; }}
    QHeaderView, QHeaderView::section, QTableCornerButton::section {{ background: {t.panel}; color: {t.muted};
        border: 0; font-size: {px(13)}; }}
    QHeaderView::section {{ padding: {px(3)} {px(6)}; }}

    QMenuBar {{ background: {t.background}; color: {t.muted}; font-size: {px(13)}; }}
    QMenuBar::item {{ padding: {px(3)} {px(10)}; background: transparent; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {t.hover}; color: {t.text}; }}
    QMenu {{ background: {t.raised}; border: 1px solid {t.muted}; padding: {px(4)}; }}
    QMenu::item {{ min-width: {px(200)}; padding: {px(5)} {px(16)}; border-radius: {px(5)}; }}
    QMenu::item:disabled {{ color: {t.muted}; }}
    QMenu::separator {{ height: 1px; background: {t.hover}; margin: {px(4)} {px(8)}; }}
    QToolTip {{ background: {t.raised}; color: {t.text}; border: 1px solid {t.muted}; padding: {px(5)}; }}
    """
