"""`read --annotate` draws each reading on its photograph with this."""

import textwrap

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from pi_app.core.dice import matches
from pi_app.vision.arrays import Image
from pi_app.vision.reader import Reading

LONGEST_SIDE_PX = 2000  # a larger photograph is drawn at this size
SMALLEST_TEXT_PX = 13
LETTER_WIDTH = 0.55  # of the font's size, on average
RING_WIDTHS, LABEL_WIDTHS = 0.75, 0.6  # from the middle of a die to its ring, and down to its name


def annotated(image: Image, reading: Reading, caption: str) -> Image:
    """Return a copy on which matches are ringed in green, dice in doubt in red, and the others in white."""
    scale = min(1.0, LONGEST_SIDE_PX / max(image.shape))
    picture = PIL.Image.fromarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
    picture.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX))
    draw, matching = PIL.ImageDraw.Draw(picture), matches(reading.dice)

    def write(x: float, y: float, text: str, size: float, anchor: str) -> None:
        font = PIL.ImageFont.load_default(max(SMALLEST_TEXT_PX, size))
        draw.text((x, y), text, "white", font, anchor, stroke_width=2, stroke_fill="black")

    dice = dict.fromkeys((*reading.dice, *reading.doubtful))  # What may be no die is only among the doubtful.
    for die in dice:
        ink = "red" if die in reading.doubtful else "lime" if die.face in matching else "white"
        draw.circle((die.x * scale, die.y * scale), RING_WIDTHS * die.size * scale, outline=ink, width=3)
    for die in dice:
        write(
            die.x * scale, (die.y + LABEL_WIDTHS * die.size) * scale, die.face, die.size * scale / 3.5, "mt"
        )
    size = max(SMALLEST_TEXT_PX, picture.width / 45)
    letters_in_a_line = max(1, int((picture.width - 20) / (LETTER_WIDTH * size)))
    write(10, 10, textwrap.fill(caption, letters_in_a_line), size, "la")
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
