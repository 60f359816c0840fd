"""Files and pasted text into a grid. The readers yield the share done, and return the grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import chain, islice
from pathlib import Path

from engine.files import MEGABYTE, read_limited
from engine.sheets.grid import Grid
from engine.text import InputError, _

MOST_MEGABYTES = 100
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SEPARATORS = "\t;,|，；"  # a tie goes to the first
SNIFFED_LINES = 200
END = "\x03end"  # a last line of our own, which an unclosed quote would swallow
csv.field_size_limit(MOST_MEGABYTES * MEGABYTE)


def read_sheet(source: Path | str, tab: str = "") -> Generator[float, None, Grid]:
    """A `str` is the text of the sheet. `tab` names one sheet of a workbook."""
    if isinstance(source, str):
        if len(source) > MOST_MEGABYTES * MEGABYTE:
            raise InputError(_("The text is larger than the limit of {size} MB.", size=MOST_MEGABYTES))
        return (yield from read_text(source.encode(errors="replace"), "utf-8"))
    data = read_limited(source, MOST_MEGABYTES)
    if data.startswith(WORKBOOK_SIGNATURES):
        from engine.sheets.workbook import read_workbook

        return (yield from read_workbook(data, tab))
    if tab:
        raise InputError(_("Only a workbook has sheets to choose from, and this file is text."))
    return (yield from read_text(data, encoding_of(data)))


def encoding_of(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    if not found["encoding"]:
        raise InputError(_("This is not a spreadsheet. Save it as CSV, TSV or XLSX."))
    return found["encoding"]


def read_text(data: bytes, encoding: str) -> Generator[float, None, Grid]:
    buffer, grid = io.BytesIO(data), Grid()
    try:
        with io.TextIOWrapper(buffer, encoding) as lines:
            top = [line.lstrip("\ufeff") for line in islice(lines, SNIFFED_LINES)]
            separator = separator_of(top)
            grid.usual_decimal = "." if separator == "," else ""
            rows = rows_of(chain(top, lines, [END]), separator)
            while block := list(islice(rows, grid.rows_per_block)):
                if closed := block[-1] == [END]:
                    block.pop()
                grid.add(block)
                yield buffer.tell() / max(1, len(data))
    except UnicodeError, csv.Error:
        raise InputError(_("This is not readable text. Save it as CSV in UTF-8, or as XLSX.")) from None

    if not closed:
        raise InputError(_("A quote in row {row} is never closed. Close it or remove it.", row=grid.height))
    return grid


def rows_of(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def separator_of(lines: list[str]) -> str:
    """The one that Excel's first line declares, or else the one that splits most lines alike."""
    if lines and (declared := re.match(r'"?sep=([^\w"\n])', lines[0], re.IGNORECASE)):
        return declared[1]
    bare = [re.sub(r'"[^"]*"', "x", line[:10_000]) for line in lines if not line.startswith("#")]

    def evenness(separator: str) -> float:
        counts = Counter(count for line in bare if (count := line.count(separator)))
        score = counts.total() + max(counts.values(), default=0)
        return score * (0.9 if separator == "," else 1)  # commas also stand in numbers and titles

    if (
        evenness(best := max(SEPARATORS[:3], key=evenness))
        < evenness(other := max(SEPARATORS, key=evenness)) * 0.8
    ):
        return other
    if evenness(best):
        return best
    return " " if any(re.search(r"\S +[\d.]+%?\s*$", line) for line in bare) else ","
