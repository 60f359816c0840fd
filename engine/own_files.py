"""A lecturer's own levels, lessons and courses. One that has been opened is copied to the data folder, and so stays listed."""

import logging
from collections.abc import Callable
from pathlib import Path

from engine.files import blaming, write_whole
from engine.paths import ASSETS, data_folder
from engine.text import InputError

MOST_LISTED = 50
log = logging.getLogger(__name__)


def own_files[Item](folder: str, opener: Callable[[Path], Item]) -> list[Item]:
    """One that cannot be read is left out. Opening it by hand gives the reason."""
    items = []
    for path in sorted((data_folder() / folder).glob("*.toml"))[:MOST_LISTED]:
        try:
            items.append(opener(path))
        except InputError as error:
            log.warning("%s", error)
    return items


def adopt(path: Path, folder: str) -> None:
    """It takes the place of an earlier copy with the same name."""
    target = data_folder() / folder / f"{path.stem}.toml"
    if not path.resolve().is_relative_to(ASSETS) and path.resolve() != target.resolve():
        with blaming(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            data = path.read_bytes()
        write_whole(target, data)
