"""Keeps the Chinese catalogue in step with the source: `python -m tools.translations`.

It adds new messages to assets/locale/zh/LC_MESSAGES/leverlab.po, drops unused ones, and compiles it.
"""

import ast
import io

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from engine.course import bundled_courses
from engine.ladder.level import bundled_levels
from engine.lessons.lesson import bundled_lessons
from engine.paths import ASSETS, ROOT

PO = ASSETS / "locale" / "zh" / "LC_MESSAGES" / "leverlab.po"
MO = PO.with_suffix(".mo")


def messages() -> dict[str, str]:
    """Every message, and the first file that has it."""
    found: dict[str, str] = {}
    for path in sorted(path for folder in ("engine", "gui") for path in (ROOT / folder).rglob("*.py")):
        # Babel's own extractor misses calls inside f-strings.
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if getattr(call.func, "id", "") in ("_", "Text") and isinstance(call.args[0], ast.Constant):
                found.setdefault(str(call.args[0].value), path.relative_to(ROOT).as_posix())
    for lesson in bundled_lessons():
        for text in lesson.texts():
            found.setdefault(text, "assets/lessons")
    for course in bundled_courses():
        for text in course.texts():
            found.setdefault(text, "assets/courses")
    for level in bundled_levels():
        for text in level.texts():
            found.setdefault(text, "assets/levels")
    return found


def catalogue() -> Catalog:
    with PO.open("rb") as file:
        return read_po(file)


def main() -> None:
    old = catalogue()
    new = Catalog(
        locale="zh_CN",
        project="Leverlab",
        header_comment="# Simplified Chinese. The translation is model-made.",
        creation_date=old.creation_date,
        revision_date=old.creation_date,
        fuzzy=False,
    )
    for message, place in messages().items():
        known = old.get(message)
        new.add(message, known.string if known else "", locations=[(place, None)]).flags.clear()
    text = io.BytesIO()
    write_po(text, new, width=0)
    placeholders = (b"Last-Translator", b"Language-Team", b"Report-Msgid-Bugs-To")
    lines = [
        line for line in text.getvalue().splitlines(True) if not any(word in line for word in placeholders)
    ]
    PO.write_bytes(b"".join(lines))
    with MO.open("wb") as file:
        write_mo(file, new)
    print(f"{sum(not message.string for message in new)} of {len(new)} messages are not translated yet.")


if __name__ == "__main__":
    main()
