"""What one cell says: a number as people write it, a yes or no, a date, or nothing."""

import re
import unicodedata
from typing import NamedTuple

YES = (
    "yes y true t win won success converted clicked 是 真 成功 赢 有 wahr ja vrai oui verdadero sí sim vero ✓"
)
NO = "no n false f lose loss lost fail failed failure 否 假 失败 输 无 falsch nein faux non falso não ✗"
ANSWERS = dict.fromkeys(YES.split(), 1.0) | dict.fromkeys([*NO.split(), "not converted", "not clicked"], 0.0)
MISSING = re.compile(r"|#?n/?a|n\.a\.|nan|null|none|nil|missing|\\n|[-–—=_:.?*]+|`+\w*|缺失|空")
CURRENCY = r"(?:[a-z]{0,2}\$|[€£¥₹₩]|usd|eur|gbp|cny|rmb|chf)"
UNIT = rf"%|‰|{CURRENCY}|ms|s|secs?|mins?|h|[km]?g|[ckm]m|元|秒|毫秒|分钟?|次|人|个|(?<= )(?![kmb]$|thousand|[mb]illion)[a-z]+"
NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY}|%)? ?(?P<late_sign>-?)"
    r"(?P<digits>[0-9]{1,3}(?:[ '’_][0-9]{3})+(?:[.,][0-9]+)?|[.,]?[0-9][0-9.,]*)(?P<power>e[-+]?[0-9]{1,3})?"
    rf"(?P<end_sign>-?) ?(?P<after>{UNIT})?"
)
# For each decimal mark, the digits that make sense with it. Groups of two are India's.
DIGITS = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d*)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?"),
}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)ber)?\.?"
DATE = re.compile(
    r"\d{4}[-/年]\d\d?(?:\D|$)|\d{4}\.\d\d?\.\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?月\d|\d\d?:\d\d"
    rf"|(?:[a-z]{{3,9}},? )?(?:\d\d?[- ]{MONTH}(?:[- ,]+\d|$)|{MONTH} \d\d?(?:,? \d{{4}}|$))"
)
SCALES = {"%": 100, "‰": 1000}


class Number(NamedTuple):
    """Its value if the decimal mark is a point, and if it is a comma; None where that makes no sense."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""

    @property
    def readings(self) -> set[float]:
        return {value for value in (self.with_point, self.with_comma) if value is not None}

    @property
    def mark(self) -> str:
        """The decimal mark that it proves, if it does."""
        return "." if self.with_comma is None else "," if self.with_point is None else ""


def plain(text: str) -> str:
    """Without the differences of case, width and spacing that a reader would not notice."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def is_missing(text: str) -> bool:
    return bool(MISSING.fullmatch(plain(text)))


def is_date(text: str) -> bool:
    return bool(DATE.match(plain(text)))


def is_answer(text: str) -> bool:
    return plain(text).rstrip(".。") in ANSWERS


def is_value(text: str) -> bool:
    return number_in(text) is not None


def number_in(text: str) -> Number | None:
    if len(text) > 100:
        return None
    text = plain(text).replace("−", "-").replace("–", "-").replace("。", ".").lstrip("'")
    if (answer := ANSWERS.get(text.rstrip("."))) is not None:
        return Number(answer, answer)
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = f"-{text[1:-1]}"
    if not (parts := NUMBER.fullmatch(text)):
        return None
    digits = re.sub("[ '’_]", "", parts["digits"])
    grouped = digits != parts["digits"]  # so any other mark is the decimal one
    sign = "-" if "-" in parts["sign"] + parts["late_sign"] + parts["end_sign"] else ""

    def reading(mark: str, other: str) -> float | None:
        if not DIGITS[mark].fullmatch(digits) or (other in digits and (grouped or parts["power"])):
            return None
        return float(sign + digits.replace(other, "").replace(mark, ".") + (parts["power"] or ""))

    number = Number(reading(".", ","), reading(",", "."), parts["before"] or parts["after"] or "")
    return number if number.readings else None
