"""This module runs the networks. models/README.md describes them, and `outputs` says what they give."""

import threading
from enum import StrEnum
from pathlib import Path

import cv2
import numpy as np

from pi_app.vision.arrays import Floats
from pi_app.vision.crops import CONTEXT_PX, PIP_FACE_PX, RINGS, SPOKES, SWATCH_PX

_PACKAGED = Path(__file__).with_name("weights")
WEIGHTS = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "models" / "weights"

CLOSE_UP_PX = 96  # The detector's input is this wide when it looks at one place alone.
LARGEST_BATCH = 20  # This holds a classic roll's candidates. A larger batch only takes more memory.


class Network(StrEnum):
    """Each value is the stem of a file of weights."""

    DETECTOR = "detector"
    POSE = "pose"
    TILT = "tilt"
    PIPS = "pips"
    COLOR = "color"
    EMBEDDING = "embedding"


INPUT_SHAPES = {
    Network.DETECTOR: (3, CLOSE_UP_PX, CLOSE_UP_PX),  # or any other multiples of 32
    Network.POSE: (3, CONTEXT_PX, CONTEXT_PX),
    Network.TILT: (3, CONTEXT_PX, CONTEXT_PX),
    Network.PIPS: (3, PIP_FACE_PX, PIP_FACE_PX),
    Network.COLOR: (3, SWATCH_PX, SWATCH_PX),
    Network.EMBEDDING: (2, RINGS, SPOKES),
}

# A loaded network holds its input, so threads cannot share one.
_loaded = threading.local()


def run(network: Network, inputs: Floats) -> Floats:
    """Return the network's output for each of the inputs."""
    # OpenCV plans anew for each shape of input, so whole pictures have a copy of the detector to themselves.
    key = network if inputs.shape[1:] == INPUT_SHAPES[network] else f"{network} for whole pictures"
    copies, outputs = vars(_loaded), []
    if key not in copies:
        # The weights are passed as bytes, because OpenCV cannot open every path that Windows allows.
        copies[key] = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{network}.onnx", np.uint8))
    # OpenCV shares a batch out between the cores that it may use.
    for start in range(0, len(inputs), LARGEST_BATCH):
        copies[key].setInput(inputs[start : start + LARGEST_BATCH])
        outputs.append(np.array(copies[key].forward()))
    return np.concatenate(outputs)


def warm_up() -> None:
    """Load every network on this thread, so that the first roll need not wait for that."""
    for network, shape in (*INPUT_SHAPES.items(), (Network.DETECTOR, (3, 32, 32))):
        run(network, np.zeros((1, *shape), np.float32))
