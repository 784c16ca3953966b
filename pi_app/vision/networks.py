"""The trained networks. models/README.md says what they are."""

import threading
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from pi_app.vision.crops import RINGS, SMALL_FACE, SPOKES, SWATCH, WIDE, Floats

_PACKAGED = Path(__file__).with_name("weights")
WEIGHTS = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "models" / "weights"

GLIMPSE = 96  # pixels across
INPUTS = {
    "finder": (3, 32, 32),
    "inspector": (3, WIDE, WIDE),
    "leveller": (3, WIDE, WIDE),
    "expert": (3, WIDE, WIDE),
    "counter": (3, SMALL_FACE, SMALL_FACE),
    "colorist": (3, SWATCH, SWATCH),
    "describer": (2, RINGS, SPOKES),
}

# A network holds its input, so threads cannot share one.
_loaded = threading.local()


def run(name: str, inputs: Floats | Sequence[Floats]) -> Floats:
    """One input at a time, which is as quick, and spares OpenCV from planning for each size of batch."""
    networks, outputs = vars(_loaded), []
    # A glimpse has a copy to itself, so that the plan for whole pictures is kept.
    key = f"{name} of pictures" if inputs[0][0].size > GLIMPSE**2 else name
    if key not in networks:
        # From bytes, because OpenCV cannot open every path that Windows allows.
        networks[key] = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8))
    for one in inputs:
        networks[key].setInput(one[None])
        outputs.append(np.array(networks[key].forward()[0]))
    return np.stack(outputs)


def warm_up() -> None:
    for name, shape in (*INPUTS.items(), ("finder", (3, GLIMPSE, 2 * GLIMPSE))):
        run(name, [np.zeros(shape, np.float32)])
