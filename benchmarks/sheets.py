"""A million rows of observations, through the command and through the window."""

import random
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Frames, command_seconds, open_window, seconds_for, wait
from gui.sheets.import_dialog import ImportDialog
from gui.shell.window import Window

ROWS = 1_000_000
VARIANTS = ("Red", "Green", "Blue", "Yellow")
SCHEMAS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def observations() -> Iterator[tuple[int, int, int, float]]:
    """A visitor, the variant shown, whether they bought, and what they spent."""
    luck = random.Random(1)
    for visitor in range(ROWS):
        yield visitor, luck.randrange(len(VARIANTS)), int(luck.random() < 0.1), luck.gauss(50, 10)


def write_csv(path: Path, amounts: bool) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write(f"user_id,variant,{'revenue' if amounts else 'converted'}\n")
        for visitor, variant, bought, spent in observations():
            file.write(f"{visitor},{VARIANTS[variant]},{spent if amounts else bought:.7g}\n")
    return path


def write_xlsx(path: Path) -> Path:
    words = "".join(f"<si><t>{word}</t></si>" for word in (*VARIANTS, "user_id", "variant", "converted"))
    titles = "".join(
        f'<c r="{letter}1" t="s"><v>{n}</v></c>' for n, letter in enumerate("ABC", len(VARIANTS))
    )
    rows = "".join(
        f'<row r="{n}"><c r="A{n}"><v>{visitor}</v></c><c r="B{n}" t="s"><v>{variant}</v></c>'
        f'<c r="C{n}"><v>{bought}</v></c></row>'
        for n, (visitor, variant, bought, _spent) in enumerate(observations(), 2)
    )
    link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'.format
    parts = {
        "_rels/.rels": link(SCHEMAS, "officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link(SCHEMAS, "worksheet", "worksheets/a.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{SCHEMAS}"><sheets><sheet name="a" r:id="a"/></sheets></workbook>',
        "xl/sharedStrings.xml": f"<sst>{words}</sst>",
        "xl/worksheets/a.xml": f'<worksheet><sheetData><row r="1">{titles}</row>{rows}</sheetData></worksheet>',
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name, text in parts.items():
            book.writestr(name, text)
    return path


def in_window(window: Window, path: Path) -> str:
    wait(0.3)  # the clock has stood still while the command ran
    with Frames() as frames:
        dialog = ImportDialog(window, path, lambda scenario: None)
        seconds = seconds_for(dialog.open, lambda: dialog.scenario)
    dialog.reject()
    return f"{seconds:.2f} s  {frames}"


def main() -> None:
    window = open_window()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in (
            write_csv(folder / "wins.csv", amounts=False),
            write_csv(folder / "amounts.csv", amounts=True),
            write_xlsx(folder / "wins.xlsx"),
        ):
            print(f"{path.name:12} window  {in_window(window, path)}")
            print(f"{path.name:12} command {command_seconds('machine', str(path), repeats=2):.2f} s")
    window.close()


if __name__ == "__main__":
    main()
