"""Programs that turn a sentence into a WAV file. It reaches each on standard input, never as an argument."""

import os
import re
import shutil
import subprocess
import sys
import unicodedata
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer

PATIENCE = 30.0  # seconds before an engine counts as stuck
LONGEST = 300  # characters
PUNCTUATION = ".,:;!?¡¿'’-%"
WINDOWS = """
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Speech
$speech = New-Object System.Speech.Synthesis.SpeechSynthesizer
$voices = $speech.GetInstalledVoices() | ForEach-Object { $_.VoiceInfo }
$voice = $voices | Where-Object { $_.Culture.TwoLetterISOLanguageName -eq $env:VOICE_LANGUAGE }
$speech.SelectVoice(@($voice)[0].Name)
$speech.SetOutputToWaveFile($env:VOICE_FILE)
$speech.Speak((New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8)).ReadToEnd())
$speech.Dispose()
"""


class Engine:
    """`speak` waits, and raises OSError or SubprocessError. Only `close` may come from another thread."""

    name = ""
    _process: subprocess.Popen[bytes] | None = None

    def speaks(self, language: str) -> bool:
        """Is it installed? This does not wait."""
        return bool(shutil.which(self.name))

    def speak(self, sentence: str, language: str) -> bytes:
        raise NotImplementedError

    def close(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    def _start(self, *command: str, **variables: str) -> subprocess.Popen[bytes]:
        pipe, environment = subprocess.PIPE, os.environ | variables
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )
        return self._process

    def _run(self, sentence: str, *command: str, **variables: str) -> bytes:
        with self._start(*command, **variables) as process:
            try:
                made, _ = process.communicate(plain(sentence).encode(), PATIENCE)
            finally:
                process.kill()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, self.name)
        return made


class Espeak(Engine):
    name = "espeak-ng"

    def speak(self, sentence: str, language: str) -> bytes:
        voice = "en-us" if language == "en" else _bare(language)
        return self._run(sentence, self.name, "--stdin", "--stdout", "-z", "-b1", "-s155", "-v", voice)


class Mac(Engine):
    name = "say"

    def speaks(self, language: str) -> bool:
        return sys.platform == "darwin"

    def speak(self, sentence: str, language: str) -> bytes:
        with TemporaryDirectory() as folder:
            file, voice = Path(folder, "said.wav"), _mac_voice(language)
            self._run(
                sentence, self.name, "-v", voice, "-o", str(file), "--data-format=LEI16@22050", "-f", "-"
            )
            return file.read_bytes()


@cache
def _mac_voice(language: str) -> str:
    """The list begins with joke voices, so the usual ones are looked for first."""
    listed = subprocess.run(["say", "-v", "?"], capture_output=True, timeout=PATIENCE, check=True).stdout
    voices = re.findall(rf"(?m)^(.+?) +{_bare(language)}[-_]\w+ +#", listed.decode(errors="replace"))
    usual = [name for name in voices if name.startswith(("Samantha", "Daniel", "Anna", "Thomas", "Mónica"))]
    if not voices:
        raise OSError(f"macOS has no voice for {language}")
    return str((usual or voices)[0])


class Windows(Engine):
    name = "powershell"

    def speaks(self, language: str) -> bool:
        return sys.platform == "win32"

    def speak(self, sentence: str, language: str) -> bytes:
        with TemporaryDirectory() as folder:
            file, command = Path(folder, "said.wav"), (self.name, "-NoProfile", "-NonInteractive", "-Command")
            self._run(sentence, *command, WINDOWS, VOICE_FILE=str(file), VOICE_LANGUAGE=_bare(language))
            return file.read_bytes()


class Piper(Engine):
    """A voice takes seconds to load, so its process stays."""

    name = "Piper"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: Path | None = None

    def speaks(self, language: str) -> bool:
        return bool(self._voice(language) and find_spec("piper"))

    def speak(self, sentence: str, language: str) -> bytes:
        process, voice = self._process, self._voice(language)
        if not process or process.poll() is not None or voice != self._loaded:
            self.close()
            process, self._loaded = (
                self._start(sys.executable, "-m", "pi_app.voice.reciter", str(voice)),
                voice,
            )
            with suppress(AttributeError, OSError):  # the camera comes first
                os.setpriority(os.PRIO_PROCESS, process.pid, 5)
        assert process.stdin and process.stdout
        stuck = Timer(PATIENCE, process.kill)
        stuck.start()
        try:
            os.write(process.stdin.fileno(), f"{plain(sentence)}\n".encode())
            return process.stdout.read(int.from_bytes(process.stdout.read(4)))
        finally:
            stuck.cancel()

    def _voice(self, language: str) -> Path | None:
        voices = (self._folder.glob(f"{name}[-_]*.onnx") for name in (language, _bare(language)))
        return next((voice for found in voices for voice in sorted(found)), None)


def engines(voices: Path) -> list[Engine]:
    """The best first. Piper's voices are in that folder."""
    return [Piper(voices), Mac(), Windows(), Espeak()]


def plain(sentence: str) -> str:
    """Letters, figures and punctuation alone. To engines, brackets and control codes in a name are orders."""
    kept = (
        letter if unicodedata.category(letter)[0] in "LMN" or letter in PUNCTUATION else " "
        for letter in unicodedata.normalize("NFC", sentence[:LONGEST])
    )
    return " ".join("".join(kept).split())


def _bare(language: str) -> str:
    return language.partition("_")[0]
