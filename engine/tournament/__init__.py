"""Marks a folder of policy files. Each runs in a process of its own, which guards against mistakes and not malice."""

from engine.text import Text

ASSIGNMENT = ("quick-match", "ten-slots", "four-changes")
USUAL_SECONDS, MOST_MEGABYTES = 20, 1000  # for each file
WARNING = Text(
    "A policy file is a program with all your rights, and this is no sandbox. "
    "Run only files that you have read or trust, or use a spare account."
)
