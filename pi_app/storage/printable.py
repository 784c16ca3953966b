"""Other people's text, made safe to show in a terminal or a spreadsheet."""

import re

BREAKS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")
TURNS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
NOT_TEXT = re.compile("[\ud800-\udfff]")


def printable(text: str) -> str:
    """It cannot move the cursor, start a row or turn the line round. Joiners stay: some scripts need them."""
    return NOT_TEXT.sub("\ufffd", BREAKS.sub(" ", TURNS.sub("", text)))
