"""Telling the row of titles from the preamble above it and the results below."""

import re

from engine.sheets.cells import is_answer, is_date, is_missing, is_value, plain
from engine.sheets.words import Hint, hint_in, is_remark

TOP_ROWS = TOP_COLUMNS = 60
UNIT = re.compile(r"[(\[].*[)\]]|[%#$€£¥]|counts?|units?|number|text|ms|s|seconds|percent|次|人|元")
SPOILT_NUMBER = re.compile(r"#[a-z/0]+[!?]|-?inf(?:inity)?|(?:about|approx\.?|ca\.?|[~<>≈]) ?[\d.,]+ ?%?")
Rows = list[list[str]]


def filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell][:TOP_COLUMNS]


def is_units(row: list[str]) -> bool:
    return any(row) and all(UNIT.fullmatch(plain(cell)) and not is_value(cell) for cell in filled(row))


def is_result(cell: str) -> bool:
    return is_value(cell) or bool(SPOILT_NUMBER.fullmatch(plain(cell)))


def holds_results(row: list[str], above: Rows, below: Rows) -> bool:
    for place, cell in [(place, cell) for place, cell in enumerate(row) if cell][:TOP_COLUMNS]:
        if not is_answer(cell):
            if is_result(cell):
                return True
        elif any(is_answer(other[place]) for other in above if other != row) or is_among_answers(
            cell, {plain(other[place]) for other in below if other != row}
        ):
            return True
    return False


def is_among_answers(cell: str, later: set[str]) -> bool:
    """“converted”, “n” or “y” could be an answer or a title; the cells below it tell which."""
    if hint_in(cell) == Hint.NONE or (len(cell) == 1 and cell.isascii()):
        return len(cell) > 1 or any(map(is_answer, later))
    return plain(cell) in later


def header_among(rows: Rows) -> int:
    """The row that looks most like titles, from 1, or 0 for none. Only a preamble may stand above it."""
    best, best_score = 0, (0, 0)
    widest = 0  # of the rows of results so far
    fewest = min(2, max((len(filled(row)) for row in rows), default=0))
    for number, row in enumerate(rows, 1):
        if not (cells := filled(row)) or is_units(row):
            continue
        if holds_results(row, rows[: number - 1], rows[number:]):
            if not (cells[0].endswith((":", "：")) or cells[0].startswith("# ")):
                widest = max(widest, len(cells))
            continue
        words = [cell for cell in cells if not is_missing(cell)]
        if len(words) < fewest or any(map(is_date, cells)):
            continue
        known = sum(hint_in(word) != Hint.NONE for word in words)
        score = (0, 1) if cells[0].startswith("# ") else (known, len(words))
        if not widest:
            likelier = score >= best_score
        else:  # those results may have been the details of an export
            likelier = score > best_score and (len(words) > widest or best_score[0] < 2 <= known)
            likelier = likelier and not any(words[0] == other[0] for other in rows[number:])
        if likelier:
            best, best_score = number, score
    return best


def first_results(rows: Rows) -> int:
    """Where a table without titles starts. A lone word right above it may be a lever that lacks its figure."""
    start = next((number for number, row in enumerate(rows) if any(map(is_result, filled(row)))), 0)
    while start and (above := filled(rows[start - 1])) and not is_remark(above[0]) and above[0] != "sep=":
        start -= 1
    return start
