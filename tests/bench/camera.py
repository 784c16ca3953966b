"""What the capture thread spends on a Pi camera's frame, read over a pipe from the fake `rpicam-vid`."""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import pytest

from pi_app.devices.pi_camera import PiCamera
from tests.devices.camera_rig import install_fake_rpicam, until


def main():
    cv2.setNumThreads(1)
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        install_fake_rpicam(Path(folder), patch)
        with closing(PiCamera(0, {})) as camera:
            until(camera.read)
            frames, start = 0, time.thread_time()
            while frames < 100:
                frames += camera.read() is not None
            print(f"Pi camera: {(time.thread_time() - start) / frames * 1000:.1f} ms of CPU a 1536x864 frame")


if __name__ == "__main__":
    main()
