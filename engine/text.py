"""Words and numbers for people. `_()` translates now; a `Text` translates when it is shown."""

import gettext
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from difflib import get_close_matches
from functools import cache

from engine.paths import ASSETS

LANGUAGES = {"en": "English", "zh": "中文"}
_language = "en"
_spoken = ContextVar("spoken", default="")


def language() -> str:
    return _spoken.get() or _language


def set_language(code: str) -> None:
    global _language
    _language = code


@cache
def catalogue_of(code: str) -> gettext.NullTranslations:
    return gettext.translation("leverlab", ASSETS / "locale", [code], fallback=code == "en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for a moment, and only in this thread or task."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def _(message: str, /, **values: object) -> str:
    translated = catalogue_of(language()).gettext(message)
    return translated.format(**values) if values else translated


class Text:
    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values

    def filled(self, **values: object) -> Text:
        return Text(self.message, **values)

    def __str__(self) -> str:
        return _(self.message, **self.values)


class Joined(Text):
    """Sentences one after another."""

    def __init__(self, *parts: object) -> None:
        self.parts = parts

    def __str__(self) -> str:
        return re.sub("(?<=[。？！）]) ", "", " ".join(filter(None, map(str, self.parts))))


class Unbroken(Joined):
    """Words that stay on one line."""

    def __str__(self) -> str:
        return super().__str__().replace(" ", "\N{NO-BREAK SPACE}")


class InputError(Exception):
    """Something is wrong with what the user gave; the message says what, and what would be right."""


def figure(value: float, decimals: int = 2) -> str:
    """A measured number, with a true minus sign and no more decimals than its size deserves."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) >= 100:
        decimals = max(0, decimals - (2 if abs(value) >= 1000 else 1))
    return f"{value:z,.{decimals}f}".replace("-", "−")


def short(value: float) -> str:
    """A chosen number, as a person would type it."""
    if math.isinf(value) or abs(value) >= 1000:
        return figure(value, 0)
    digits = 6 if value == float(f"{value:.6g}") or 0.99 < value < 1 else 3
    return f"{value:z.{digits}g}".replace("-", "−")


def distribution(name: str, *numbers: str) -> str:
    """Commas part its numbers here, so they cannot also group digits."""
    return f"{name}({', '.join(number.replace(',', '') for number in numbers)})"


def percent(share: float) -> str:
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.095 or 0.995 <= share < 1 else f"{share:.0%}"


def typed_number(text: str, whole: bool = False) -> int | float | str:
    """The number in a field, or the text itself if it is none, for a refusal to quote."""
    plain = (
        unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("∞", "inf").replace("。", ".")
    )
    grouped = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", plain)  # as `figure` writes it
    if grouped and not whole and re.fullmatch(r"-?\d+,\d+", plain):
        message = _("“{text}” could mean {small} or {large}. Type the one that you mean.")
        raise InputError(
            message.format(text=plain, small=plain.replace(",", "."), large=plain.replace(",", ""))
        )
    for kind in (int, float):
        with suppress(ValueError):
            return kind(plain.replace(",", "" if grouped else "."))
    return text


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def listed(items: Iterable[str]) -> str:
    return ("、" if language() == "zh" else ", ").join(items)


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that points to the nearest right word, or lists them all."""
    choices = list(choices)
    if nearest := get_close_matches(wrong.lower(), choices, n=1):
        return _("Did you mean “{word}”?", word=nearest[0])
    return _("The choices are: {words}.", words=listed(choices))


def compact(count: float) -> str:
    """A count in five places or fewer."""
    if count >= 1e6:
        return f"{count / 1e6:.3g}M"
    return f"{count / 1e3:.0f}k" if count >= 1e4 else f"{count:,.0f}"
