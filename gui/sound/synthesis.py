"""Every sound is made from a few decaying tones, so there are no files to ship."""

from functools import cache

import numpy as np

from engine.arrays import Floats
from engine.play.banter import Cue

RATE = 44_100
BELL, WOOD, HORN = (
    (1, 0.3, 0.12),
    (1, 0.05, 0.25),
    (1, 0.55, 0.35, 0.18, 0.08),
)  # the strength of each harmonic
Note = tuple[
    float, float, float, float, tuple[float, ...]
]  # start, semitones from A4, seconds, loudness, timbre

SCORES: dict[Cue, list[Note]] = {
    "handle": [(0, -26, 0.09, 0.5, HORN), (0.11, -31, 0.1, 0.4, HORN)],
    "reels": [(0.12 + 0.045 * n + 0.0016 * n * n, 2 - n % 2, 0.022, 0.16, WOOD) for n in range(11)],
    "coins": [(0, 14, 0.12, 0.35, BELL), (0.07, 19, 0.4, 0.4, BELL), (0.15, 26, 0.25, 0.12, BELL)],
    "miss": [(0, -19, 0.14, 0.35, WOOD)],
    "tick": [(0.25, 7, 0.05, 0.4, WOOD)],
    "star": [(0, 22, 0.5, 0.3, BELL), (0.04, 29, 0.4, 0.15, BELL)],
    "victory": [
        *((0.11 * n, pitch, 0.25, 0.28, HORN) for n, pitch in enumerate((-2, 3, 7, 10))),
        *((0.5, pitch, 1.3, 0.17, HORN) for pitch in (3, 7, 10, 15)),
    ],
    "defeat": [(0, -2, 0.3, 0.25, WOOD), (0.2, -5, 0.3, 0.25, WOOD), (0.4, -9, 0.7, 0.25, WOOD)],
}


@cache
def samples_of(cue: Cue) -> Floats:
    notes = SCORES[cue]
    mix = np.zeros(int(RATE * max(start + seconds for start, _pitch, seconds, *_rest in notes)) + 2)
    for start, pitch, seconds, loudness, timbre in notes:
        time = np.arange(int(RATE * seconds)) / RATE
        phase = 2 * np.pi * 440 * 2 ** (pitch / 12) * time
        wave = sum(strength * np.sin(n * phase) for n, strength in enumerate(timbre, 1)) / sum(timbre)
        envelope = np.minimum(1, time / 0.003) * (1 - time / seconds) ** 3  # without a click at either end
        mix[int(RATE * start) :][: len(time)] += loudness * wave * envelope
    return mix
