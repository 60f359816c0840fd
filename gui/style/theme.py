"""The colours of the dark and the light theme."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QPalette


@dataclass(frozen=True)
class Theme:
    background: str
    panel: str
    raised: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    accent_text: str  # the accent, dark enough to read on a panel
    on_accent: str
    danger: str
    policies: tuple[str, ...]


THEMES = {
    "dark": Theme(
        background="#0D111C",
        panel="#171C2C",
        raised="#242B42",
        hover="#303955",
        line="#2B334C",
        text="#EEF1F8",
        muted="#9DA6C0",
        accent="#FFC145",
        accent_text="#FFC145",
        on_accent="#221800",
        danger="#FF8A80",
        policies=(
            "#EEF1F8",
            "#FF6FA5",
            "#4FD8E8",
            "#FFA05C",
            "#B4A0FF",
            "#A5DC6B",
            "#E9D27C",
            "#7FA8FF",
            "#D9A5A5",
        ),
    ),
    "light": Theme(
        background="#F1F3F8",
        panel="#FFFFFF",
        raised="#E6E9F1",
        hover="#D5DAE8",
        line="#DADFEA",
        text="#181D30",
        muted="#586180",
        accent="#FFB81F",
        accent_text="#9A6200",
        on_accent="#221800",
        danger="#B3261E",
        policies=(
            "#181D30",
            "#D01F68",
            "#00829B",
            "#C75A00",
            "#6A4BD8",
            "#4A8418",
            "#8A7000",
            "#2456C4",
            "#8C5A5A",
        ),
    ),
}


def palette_of(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.raised), QColor(theme.background)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Base, role.AlternateBase, role.ToolTipBase), theme.panel),
        ((role.Highlight, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.Link,), theme.accent_text),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    palette.setColor(QPalette.ColorGroup.Disabled, role.Text, QColor(theme.muted))
    return palette
