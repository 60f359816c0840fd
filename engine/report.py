"""One self-contained HTML page: a table, pictures, and the text that brings them back into Leverlab."""

import base64
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from engine import VERSION
from engine.readable import Readable

Pictures = Sequence[tuple[str, bytes]]  # names and SVG images

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #181d30; background: #fff;
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .7rem; text-align: right; border-bottom: 1px solid #dfe3ed; overflow-wrap: anywhere; }
th { color: #586180; font-weight: 600; }
tr { break-inside: avoid; }
img { display: block; width: 100%; } img, table { margin: 1.5rem 0; }
pre { background: #f3f4f8; padding: 1rem; border-radius: 12px; white-space: pre-wrap; }
footer { color: #586180; font-size: 14px; }
"""


class Appendix(NamedTuple):
    title: str
    advice: str
    text: str


def html_table(table: Readable) -> str:
    left = ' style="text-align: left"'
    styles = [left if table.names in (place, -1) else "" for place in range(len(table.header))]
    rows = [
        "<tr>"
        + "".join(f"<{cell}{styles[place]}>{escape(text)}</{cell}>" for place, text in enumerate(row))
        + "</tr>"
        for row, cell in [(table.header, "th"), *((row, "td") for row in table)]
    ]
    return "\n".join(["<table>", *rows, "</table>"]) if table.header else ""


def page_of(
    title: str,
    heading: str,
    table: Readable,
    pictures: Pictures = (),
    appendix: Appendix | None = None,
    more_tables: Sequence[Readable] = (),
) -> str:
    title = escape(title)
    images = [
        f'<img alt="{escape(name)}" src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'
        for name, svg in pictures
    ]
    page = [
        '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f"<title>{title}</title><style>{STYLE}</style><h1>{title}</h1>",
        *(f"<p>{escape(line)}</p>" for line in heading.splitlines()),
        *map(html_table, (table, *more_tables)),
        *images,
    ]
    if appendix:
        page.append(f"<h2>{escape(appendix.title)}</h2><p>{escape(appendix.advice)}</p>")
        page.append(f"<pre>{escape(appendix.text)}</pre>")
    return "\n".join([*page, f"<footer>Leverlab {VERSION}</footer>"])
