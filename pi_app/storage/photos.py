"""Photographs as phones and webcams save them."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from pi_app.events import Refused
from pi_app.storage.files import read_bytes, write_whole
from pi_app.vision.crops import Image

MOST_BYTES, MOST_PIXELS = 200 * 2**20, 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")


def load(path: Path) -> Image:
    """The picture upright, as BGR. Transparent parts become grey."""
    data = read_bytes(path, MOST_BYTES)
    too_big = f"{path}: too big: the limit is {MOST_PIXELS // 10**6} megapixels"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(io.BytesIO(data), formats=FORMATS) as photo,
        ):
            if photo.width * photo.height > MOST_PIXELS:
                raise Refused(too_big)
            PIL.ImageOps.exif_transpose(photo, in_place=True)
            return cv2.cvtColor(np.asarray(_opaque(photo)), cv2.COLOR_RGB2BGR)
    except PIL.Image.DecompressionBombError as error:
        raise Refused(too_big) from error
    except PIL.UnidentifiedImageError as error:
        if data[4:8] == b"ftyp":
            raise Refused(f"{path}: is HEIC, AVIF or a film; save the picture as JPEG") from error
        raise Refused(f"{path}: is {'not a JPEG, PNG or other picture' if data else 'empty'}") from error
    except Refused:
        raise
    except Exception as error:  # Pillow's decoders raise a dozen kinds of error for damaged files.
        raise Refused(f"{path}: the picture is damaged: {error}") from error


def save(image: Image, path: Path) -> None:
    try:
        write_whole(path, cv2.imencode(".jpg", image)[1].tobytes())
    except OSError as error:
        raise Refused(f"{path}: cannot be written: {error.strerror}") from error


def _opaque(photo: PIL.Image.Image) -> PIL.Image.Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling
        photo = PIL.Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = PIL.Image.alpha_composite(PIL.Image.new("RGBA", photo.size, "grey"), photo.convert("RGBA"))
    return photo if photo.mode == "RGB" else photo.convert("RGB")
