"""Who has handed in what: a file each, or a folder each, as learning platforms unpack them."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from engine.files import MEGABYTE, blaming
from engine.text import InputError, _, listed

MOST_ENTRANTS = 1000
MOODLE = re.compile(r"_\d+_assignsubmission_file_?$")
DEFINES = re.compile(rb"(?m)^\W*POLICY\b")


class Entrant(NamedTuple):
    name: str  # no two have the same
    file: str  # from the folder
    path: Path
    fault: str = ""  # why there is nothing to run


def entrants_in(folder: Path) -> list[Entrant]:
    with blaming(folder):
        if folder.is_file():
            return [Entrant(folder.stem, folder.name, folder)]
        places = sorted(filter(is_handed_in, folder.iterdir()), key=lambda place: place.name.casefold())
        if len(places) > MOST_ENTRANTS:
            raise InputError(_("A tournament has at most {most:,} entries.", most=MOST_ENTRANTS))
        entrants = [
            in_folder(place) if place.is_dir() else Entrant(place.stem, place.name, place) for place in places
        ]
        if all(not entrant.path.is_file() and not any(entrant.path.rglob("*.py")) for entrant in entrants):
            raise InputError(_("There is no Python file in this folder."))
    names = Counter(entrant.name.casefold() for entrant in entrants)
    return [
        entrant._replace(name=place.name) if names[entrant.name.casefold()] > 1 else entrant
        for entrant, place in zip(entrants, places, strict=True)
    ]


def is_handed_in(place: Path) -> bool:
    return not place.name.startswith((".", "__")) and (place.is_dir() or place.suffix.lower() == ".py")


def in_folder(folder: Path) -> Entrant:
    name = MOODLE.sub("", folder.name) or folder.name
    files = sorted(
        path
        for path in folder.rglob("*.[pP][yY]")
        if path.is_file() and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    )
    files = list(filter(defines_a_policy, files)) or files
    if len(files) == 1:
        return Entrant(name, files[0].relative_to(folder.parent).as_posix(), files[0])
    several = _(
        "The folder holds several policy files: {files}. Keep one.",
        files=listed(path.name for path in files[:8]),
    )
    return Entrant(
        name, folder.name, folder, several if files else _("There is no Python file in this folder.")
    )


def defines_a_policy(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(DEFINES.search(file.read(MEGABYTE).replace(b"\0", b"")))
