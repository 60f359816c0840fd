"""Where things are. The environment variables let a portable copy or a test keep its own."""

import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"


def data_folder() -> Path:
    """Settings, scores and the log."""
    return Path(os.environ.get("LEVERLAB_DATA") or platformdirs.user_data_dir("Leverlab", False))


def cache_folder() -> Path:
    """Compiled policies. Safe to delete."""
    return Path(os.environ.get("LEVERLAB_CACHE") or platformdirs.user_cache_dir("Leverlab", False))
