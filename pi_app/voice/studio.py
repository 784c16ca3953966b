"""Makes sentences into sound that the mixer can play as it is."""

import logging
import subprocess
import wave
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import inf

import numpy as np

from pi_app.devices import clock
from pi_app.devices.speakers import RATE
from pi_app.voice.engines import Engine

PEAK = 0.52 * 32767  # with a tune beneath it, it does not clip
HUSH = 0.01  # of the peak: anything quieter at either end is cut off
REST = 600.0  # seconds
SECOND = RATE * 2 * 2  # bytes: two channels of 16 bits


class Studio:
    """An engine that fails is passed over for a while, for the next best."""

    def __init__(self, engines: Sequence[Engine]) -> None:
        self._engines = engines
        self._resting: dict[Engine, float] = {}  # until when
        self._closed = False
        self._made = lru_cache(24)(lambda engine, *what: for_the_mixer(engine.speak(*what)))

    def speaks(self, language: str) -> bool:
        return any(engine.speaks(language) for engine in self._engines)

    def engine(self, language: str) -> Engine | None:
        working = (engine for engine in self._engines if clock.now() > self._resting.get(engine, -inf))
        return next((engine for engine in working if engine.speaks(language)), None)

    def record(self, sentence: str, language: str) -> bytes:
        """It waits for the engine. Empty if there is none, or nothing to pronounce."""
        while any(map(str.isalnum, sentence)) and not self._closed and (engine := self.engine(language)):
            try:
                return self._made(engine, sentence, language)
            except (OSError, subprocess.SubprocessError, wave.Error, EOFError) as error:
                self._resting[engine] = clock.now() + REST
                engine.close()
                if not self._closed:
                    logging.warning("%s cannot speak %s: %r", engine.name, language, error)
        return b""

    def close(self) -> None:
        self._closed = True
        for engine in self._engines:
            engine.close()


def for_the_mixer(wav: bytes) -> bytes:
    with wave.open(BytesIO(wav)) as file:
        rate, channels = file.getframerate(), file.getnchannels()
        samples = np.frombuffer(file.readframes(60 * rate), np.int16)[::channels].astype(np.float32)
    loud = np.flatnonzero(abs(samples) > HUSH * abs(samples).max(initial=1))
    if not loud.size:
        return b""
    samples = samples[loud[0] : loud[-1] + 1]
    seconds = len(samples) // rate + 1  # whole ones, so that both transforms are quick
    resampled = np.fft.irfft(np.fft.rfft(samples, seconds * rate), seconds * RATE)[
        : len(samples) * RATE // rate
    ]
    return np.repeat((resampled * (PEAK / abs(resampled).max())).astype(np.int16), 2).tobytes()
