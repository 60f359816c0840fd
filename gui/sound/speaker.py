"""Plays sounds on a thread of its own. Without a device, or when muted, it is silent."""

import atexit
import logging
import queue
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.arrays import Floats
from engine.play.banter import Cue
from gui.sound.synthesis import RATE, samples_of

log = logging.getLogger(__name__)
IDLE_SECONDS = 20  # then the device is let go, so that headphones or a projector can take its place


class Mixer:
    def __init__(self) -> None:
        self._ahead = np.zeros(0)
        self._lock = threading.Lock()

    def add(self, samples: Floats) -> None:
        with self._lock:
            shorter, longer = sorted((self._ahead, samples), key=len)
            self._ahead = longer + np.pad(shorter, (0, len(longer) - len(shorter)))

    def stream(self) -> Generator[bytes, int]:
        """The device sends the number of frames that it wants."""
        frames = yield b""
        while True:
            with self._lock:
                now, self._ahead = self._ahead[:frames], self._ahead[frames:]
            frames = yield (32767 * np.tanh(now)).astype(np.int16).tobytes().ljust(2 * frames, b"\0")


class Speaker(QObject):
    played = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.muted = False
        self._cues: queue.SimpleQueue[Cue | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    def play(self, *cues: Cue) -> None:
        if self.muted:
            return
        if not self._thread:  # opening a device can take a second
            self._thread = threading.Thread(target=self._serve, name="sound", daemon=True)
            self._thread.start()
            atexit.register(self._close)
        for cue in cues:
            self._cues.put(cue)
            self.played.emit(cue)

    def _serve(self) -> None:
        try:
            while (cue := self._cues.get()) and self._play_until_idle(cue):
                pass
        except Exception as error:
            log.info("There is no sound: %r", error)
            while self._cues.get():  # looking for a device again at every pull would flood the terminal
                pass

    def _play_until_idle(self, cue: Cue | None) -> bool:
        """False when it is time to quit."""
        import miniaudio

        # On Linux without a sound card, ALSA would fill the terminal with complaints.
        no_card = sys.platform == "linux" and not Path("/dev/snd").exists()
        mixer, backends = Mixer(), [miniaudio.Backend.PULSEAUDIO] if no_card else None
        next(stream := mixer.stream())
        with miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=RATE, buffersize_msec=30, app_name="Leverlab", backends=backends
        ) as device:
            device.start(stream)
            with suppress(queue.Empty):
                while cue:
                    mixer.add(samples_of(cue))
                    cue = self._cues.get(timeout=IDLE_SECONDS)
        return bool(cue)

    def _close(self) -> None:
        """The device must not call into an interpreter that has gone."""
        self._cues.put(None)
        if self._thread:
            self._thread.join(1)


SPEAKER = Speaker()
