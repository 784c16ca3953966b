"""What a builder reads and prints must agree with what the program and the firmware expect."""

import csv
import hashlib
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from pi_app.devices.pins import CONSOLE, SEATS
from pi_app.virtual.box import DICE

REPO = Path(__file__).resolve().parents[2]
KIT = REPO / "hardware"
GUIDE = REPO / "docs" / "building.md"


def read(path):
    return path.read_text(encoding="utf-8")


def wires(diagram):
    """{what a wire is for: (the board's pin, its other name)}, from the labels at both ends of each wire."""
    labels = [text.text for text in ElementTree.parse(KIT / "wiring" / diagram).iterfind(".//{*}text")]
    ends = [label.strip().split(":")[1:] for label in labels if re.fullmatch(r"\w+:\w+:.+", label.strip())]
    return {far[1]: tuple(near) for near, far in zip(ends[::2], ends[1::2], strict=True)}


def by_use(seats):
    return {
        f"Seat {number} {use}": pin
        for number, pins in enumerate(seats, 1)
        for use, pin in zip(("MATCH", "NADA", "lamp"), pins, strict=True)
    }


def test_the_gpio_diagram_shows_the_default_pins():
    expected = {use: f"GPIO{pin}" for use, pin in (by_use(SEATS) | {"Console": CONSOLE}).items()}
    rails = {name: name for name in ("3.3 V", "5 V", "GND")}
    assert {use: name for use, (_, name) in wires("gpio.svg").items()} == expected | rails


def test_the_gpio_diagram_numbers_the_header_as_gpiozero_does():
    boards = pytest.importorskip("gpiozero.pins.pi", reason="gpiozero is installed on Linux only")
    header = boards.PiBoardInfo.from_revision(0xC04170).headers["J8"].pins
    for number, name in wires("gpio.svg").values():
        assert header[int(number)].name == {"3.3 V": "3V3", "5 V": "5V"}.get(name, name)


def test_the_hub_diagram_shows_the_pins_of_the_firmware():
    seats = re.findall(r"SEAT\(\d, (\w+), (\w+), (\w+)\)", read(REPO / "firmware" / "pins.h"))
    assert {use: pin for use, (pin, _) in wires("hub.svg").items()} == by_use(seats) | {
        "5 V": "5V",
        "GND": "GND",
    }


def test_everything_was_redrawn_after_its_source_changed():
    stamps = dict(line.split()[::-1] for line in read(KIT / "sources.sha256").splitlines())
    sources = [*KIT.glob("*/*.yml"), *KIT.glob("*/*.scad"), KIT / "stickers" / "stickers.svg"]
    now = {
        path.relative_to(KIT).as_posix(): hashlib.sha256(read(path).encode()).hexdigest() for path in sources
    }
    assert now == stamps, "run: make -C hardware"
    assert runpy.run_path(KIT / "stickers" / "sheet.py")["sheet"]() + "\n" == read(sources[-1])


@pytest.mark.parametrize("color", ["orange", "white"])
def test_each_row_of_stickers_is_a_die_at_true_size(color):
    sheet = ElementTree.parse(KIT / "stickers" / "stickers.svg").getroot()
    assert (sheet.get("width"), sheet.get("height"), sheet.get("viewBox")) == (
        "210mm",
        "279mm",
        "0 0 210 279",
    )
    stickers = {
        (float(use.get("y")) // 13, float(use.get("x")) // 13): use.get("href")
        for use in sheet.iterfind(f"{{*}}g[@id='{color}']/{{*}}use")
    }
    assert stickers == {(row, at): f"#{face}" for row, die in enumerate(DICE) for at, face in enumerate(die)}


@pytest.mark.parametrize("part", sorted(KIT.glob("parts/stl/*.stl")), ids=lambda path: path.stem)
def test_a_part_is_watertight_and_lies_on_a_small_printer_bed(part):
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    corners = np.frombuffer(part.read_bytes(), facet, offset=84)["corners"]
    points, triangles = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    edges = {(a, b) for x, y, z in triangles.reshape(-1, 3).tolist() for a, b in ((x, y), (y, z), (z, x))}
    assert edges == {(b, a) for a, b in edges}
    assert points[:, 2].min() == pytest.approx(0, abs=0.01)
    assert np.ptp(points, axis=0).max() <= 180


def test_the_guide_quotes_the_totals_of_the_parts_list():
    rows = list(csv.reader(read(KIT / "parts.csv").splitlines()))[1:]
    for build in {row[0] for row in rows}:
        total = sum(float(price) for name, _, _, _, price in rows if name == build)
        assert f"${round(total / 10) * 10}" in read(GUIDE), build


def test_the_links_of_the_guide_into_the_kit_lead_somewhere():
    links = re.findall(r"\]\(((?:\.\./hardware|building)/[^)]*)\)", read(GUIDE))
    assert links
    assert [link for link in links if not (GUIDE.parent / link).exists()] == []
