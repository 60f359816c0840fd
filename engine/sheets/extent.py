"""How far a workbook's cells reach. The library sets memory aside for that whole rectangle, filled or not."""

import io
import re
import struct
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile, is_zipfile

from engine.sheets.grid import letters
from engine.text import InputError, _

MOST_CELLS = 5_000_000
CHUNK = 1 << 18
LETTERS, ROW = re.compile(rb' r=["\']([A-Z]+)'), re.compile(rb' r=["\'][A-Z]*(\d+)')
FILLED = re.compile(rb' r=["\']([A-Z]+)(\d+)[^>]*(?<!/)>(?!</)')
XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)
XLSB_DIMENSIONS = re.compile(rb"\x94\x01\x10.{4}(.{4}).{4}(.{4})", re.DOTALL)
Reach = Iterator[tuple[int, int]]  # rows and columns, as far as has been seen


def refuse_sprawl(data: bytes) -> Iterator[float]:
    for rows, columns in reaches(data):
        if rows * columns > MOST_CELLS:
            message = _(
                "A sheet reaches down to row {row:,} and across to column {column}, past the limit of {most:,} cells. "
                "Delete any stray cell out there, or save the table as CSV."
            )
            raise InputError(message.format(row=rows, column=letters(columns - 1), most=MOST_CELLS))
        yield 0.0


def reaches(data: bytes) -> Reach:
    if not is_zipfile(io.BytesIO(data)) or not data.startswith(b"PK"):
        yield from (struct.unpack("<IH", b"".join(found)) for found in XLS_DIMENSIONS.findall(data))
        return
    with ZipFile(io.BytesIO(data)) as book:
        for name in book.namelist():
            with book.open(name) as part:
                if name == "content.xml":
                    yield from open_document_reach(part)
                elif "sheets/" in name and name.endswith(".xml"):
                    yield from excel_reach(part)
                elif "sheets/" in name and (found := XLSB_DIMENSIONS.search(part.read(1000))):
                    rows, columns = struct.unpack("<II", found[1] + found[2])
                    yield rows + 1, columns + 1


def column_number(name: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(name)))


def excel_reach(part: IO[bytes]) -> Reach:
    rows, columns, text = 0, 0, b""
    while chunk := part.read(CHUNK):
        text = text[-200:] + chunk
        # Rows come in order, so the end of a chunk has its last. Cells that only have a format do not count.
        last = max([rows, *map(int, ROW.findall(text, max(0, text.rfind(b"row ", 0, -40))))])
        widest = max([columns, *map(column_number, set(LETTERS.findall(text)))])
        if widest > columns or last * widest > MOST_CELLS:
            cells = FILLED.findall(text)
            last = max([rows, *(int(row) for _name, row in cells)])
            widest = max([columns, *map(column_number, {name for name, _row in cells})])
        rows, columns = last, widest
        yield rows, columns


def open_document_reach(part: IO[bytes]) -> Reach:
    row = columns = 0
    for _event, element in iterparse(part):
        space, _brace, tag = element.tag.partition("}")
        if tag == "table":
            row = columns = 0
        elif tag == "table-row":
            row, column, filled = row + int(element.get(f"{space}}}number-rows-repeated", 1)), 0, 0
            for cell in element:
                column += int(cell.get(f"{space}}}number-columns-repeated", 1))
                filled = column if len(cell) or any("value" in key for key in cell.attrib) else filled
            element.clear()
            if filled:
                yield row, (columns := max(columns, filled))
