"""Switching the language: our catalogue, and Qt's own for its dialogs."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from engine.text import language, set_language
from gui.style.appearance import APPEARANCE


def system_language() -> str:
    preferred = QLocale.system().uiLanguages()
    return "zh" if preferred and preferred[0].startswith("zh") else "en"


@cache
def qt_chinese() -> QTranslator:
    translator = QTranslator()
    translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator


def speak(code: str) -> None:
    set_language(code)
    QCoreApplication.removeTranslator(qt_chinese())
    if code == "zh":
        QCoreApplication.installTranslator(qt_chinese())
    APPEARANCE.apply()


def other_language() -> str:
    return "en" if language() == "zh" else "zh"
