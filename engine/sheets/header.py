"""Telling the row of titles from the preamble above it and the results below."""

import re
from collections import Counter

from engine.sheets.cells import Number, is_answer, is_date, is_missing, is_value, plain
from engine.sheets.roles import LABELS
from engine.sheets.words import is_remark, is_summary, roles_in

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
    """A title may be “yes”, “converted” or “2024”. The cells around it tell it from a result."""
    cells = [(place, cell) for place, cell in enumerate(row) if cell][:TOP_COLUMNS]
    results = [(place, cell) for place, cell in cells if is_result(cell)]
    if not results or any(
        is_value(other[place]) for other in above for place, _cell in results if other != row
    ):
        return bool(results)
    if sum(bool(roles_in(cell) - set(LABELS)) for _place, cell in cells if not is_result(cell)) > 1:
        return False
    later = {place: Counter(plain(other[place]) for other in below if other != row) for place, _cell in cells}
    for place, cell in cells:
        if not is_result(cell) and not is_date(cell) and not is_summary(cell):
            if plain(cell) in later[place]:
                return True
            counts = [count for text, count in later[place].items() if text]
            untitled = not any(len(filled(other)) >= len(cells) for other in above)
            if untitled and len(counts) > 1 and min(counts) > 1 and not any(map(is_date, row)):
                return False  # every other name in its column comes again, and this one never does
    return any(
        not is_answer(cell)
        or plain(cell) in later[place]
        or (not roles_in(cell) and any(map(is_answer, later[place])))
        for place, cell in results
    )


def stands_apart(columns: list[list[Number | None]]) -> bool:
    """Whether the first number in every column has another unit or size than the rest, as a title would."""

    def odd(first: Number, *rest: Number) -> bool:
        values = [max(number.readings) for number in rest] or [0]
        reach = 3 * (max(values) - min(values) or 1)
        return (
            all(first.unit != number.unit for number in rest) or abs(max(first.readings) - values[0]) > reach
        )

    return bool(columns) and all(len(numbers) > 2 and odd(*filter(None, numbers)) for numbers in columns)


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
        if len(words) + (len(row) == 2 and not row[0]) < fewest or any(map(is_date, cells)):
            continue
        known = sum(bool(roles_in(word)) for word in words)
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
