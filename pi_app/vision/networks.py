"""The trained networks. models/README.md says what they are."""

import threading
from pathlib import Path

import cv2
import numpy as np

from pi_app.vision.crops import RINGS, SMALL_FACE, SPOKES, SWATCH, WIDE, Floats

_PACKAGED = Path(__file__).with_name("weights")
WEIGHTS = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "models"

BATCH = 2
CROPS = {
    "inspector": (3, WIDE, WIDE),
    "counter": (3, SMALL_FACE, SMALL_FACE),
    "colorist": (3, SWATCH, SWATCH),
    "describer": (2, RINGS, SPOKES),
}

# A network holds its input, so threads cannot share one.
_loaded = threading.local()


def run(name: str, batch: Floats, copy: int = 0) -> Floats:
    """OpenCV plans a network anew for each shape of input. Each `copy` keeps a plan of its own."""
    networks = vars(_loaded)
    if (key := f"{name}-{copy}") not in networks:
        # From bytes, because OpenCV cannot open every path that Windows allows.
        networks[key] = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8))
    networks[key].setInput(batch)
    return np.array(networks[key].forward())


def warm_up() -> None:
    """Loads and plans on this thread, which the first roll of a game would otherwise wait for."""
    for name, shape in CROPS.items():
        run_each(name, np.zeros((1, *shape), np.float32))


def run_each(name: str, crops: Floats) -> Floats:
    """In batches of one size, for the same reason."""
    padded = np.concatenate([crops, np.zeros((-len(crops) % BATCH, *crops.shape[1:]), np.float32)])
    return np.concatenate([run(name, padded[i : i + BATCH]) for i in range(0, len(padded), BATCH)])[
        : len(crops)
    ]
