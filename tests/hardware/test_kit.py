"""What a builder reads and prints must agree with what the program and the firmware expect."""

import csv
import hashlib
import re
import runpy
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from hardware.wiring import breadboard, header
from hardware.wiring.pictures import pictures
from pi_app.devices.pins import CONSOLE, SEATS, SPARE_GROUND
from pi_app.virtual.box import DICE

REPO = Path(__file__).resolve().parents[2]
KIT = REPO / "hardware"
GUIDES = [REPO / "docs/building.md", REPO / "docs/upgrade.md"]


def read(path):
    return path.read_text(encoding="utf-8")


def facets(stl):
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    return np.frombuffer(stl.read_bytes(), facet, offset=84)["corners"]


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


def test_the_header_is_numbered_as_gpiozero_numbers_it():
    boards = pytest.importorskip("gpiozero.pins.pi", reason="gpiozero is installed on Linux only")
    pins = boards.PiBoardInfo.from_revision(0xC04170).headers["J8"].pins
    names = [
        {"3.3 V": "3V3", "5 V": "5V", "GND": "GND"}.get(on_it, f"GPIO{on_it}") for on_it in header.HEADER
    ]
    assert names == [pins[number].name for number in range(1, 41)]


def test_each_starter_button_lies_between_its_own_pin_and_a_ground():
    pins = {use: header.HEADER[pin - 1] for pin, (use, _) in header.starter_wires().items()}
    buttons = {use: pin for use, pin in by_use(SEATS[:4]).items() if "lamp" not in use}
    grounds = {f"{use}, other tab": "GND" for use in buttons}
    assert pins == buttons | grounds | {"Console": CONSOLE, "Console, other tab": SPARE_GROUND}


def test_the_breadboard_as_drawn_is_the_circuit():
    parts = breadboard.breadboard_parts()
    holes = [hole for part in parts for hole in part.legs]
    assert len(set(holes)) == len(holes) and all(breadboard.has_hole(*hole) for hole in holes)
    wired = {}

    def net(hole):
        strip = hole[1] if len(hole[1]) > 1 else (hole[0], hole[1] in "abcde")
        while strip in wired:
            strip = wired[strip]
        return strip

    for part in parts:
        if part.name == "wire":
            wired[net(part.legs[0])] = net(part.legs[1])
    end = {part.name: net(part.legs[0]) for part in parts if len(part.legs) == 1}
    between = {frozenset(map(net, part.legs)): part.name for part in parts if len(part.legs) == 2}
    power, five_volts, ground = end["pin 1"], net((3, "5 V")), end["pin 6"]
    assert len({power, five_volts, ground, end["pin 2"]}) == 4
    assert between[frozenset([end["pin 2"], five_volts])] == "fuse"
    assert net((breadboard.CHIP - 8, "f")) == ground == end["Console GND"]
    for use, gpio in (by_use(SEATS[:4]) | {"Console NO": CONSOLE}).items():
        pin = end[f"pin {header.pin_of(gpio)}"]
        if use.endswith("lamp"):
            column = breadboard.CHIP + 1 - int(use[5])
            assert (pin, end[f"{use} −"]) == (net((column, "f")), net((column, "e")))
            assert (end[f"{use} +"], end[f"{use[:6]} GND"]) == (five_volts, ground)
        else:
            found = [between[frozenset([pin, far])] for far in (power, ground, end[use])]
            assert found == ["10 kΩ", "10 nF", "1 kΩ"]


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
    assert {name: read(REPO / "docs/building" / name) for name in pictures()} == pictures()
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
    points, triangles = np.unique(facets(part).reshape(-1, 3), axis=0, return_inverse=True)
    edges = {(a, b) for x, y, z in triangles.reshape(-1, 3).tolist() for a, b in ((x, y), (y, z), (z, x))}
    assert edges == {(b, a) for a, b in edges}
    assert points[:, 2].min() == pytest.approx(0, abs=0.01)
    assert np.ptp(points, axis=0).max() <= 180


def test_the_guides_quote_the_totals_of_the_parts_list():
    totals = Counter()
    for build, *_, price in list(csv.reader(read(KIT / "parts.csv").splitlines()))[1:]:
        totals[build] += int(price)
    quoted = re.findall(r"\| `(.+)` \| \$(\d+)", "".join(map(read, GUIDES)))
    assert {build: int(price) for build, price in quoted} == totals
    assert totals["starter"] + totals["dice"] < 150


def test_the_weights_are_those_of_the_parts():
    rows = re.findall(r"\| `(.+)` \| (\d) \| (\d+) \| (\d+) \|", read(GUIDES[1]))
    solid = {
        path.stem: np.linalg.det(facets(path)).sum() / 6 * 1.24e-3 for path in KIT.glob("parts/stl/*.stl")
    }
    assert {part: int(grams) for part, _, _, grams in rows} == pytest.approx(solid, abs=0.6)
    assert f"{sum(int(count) * int(grams) for _, count, grams, _ in rows) / 1000:.2f} kg" in read(GUIDES[1])


@pytest.mark.parametrize("guide", GUIDES, ids=lambda path: path.stem)
def test_the_links_of_a_guide_into_the_kit_lead_somewhere(guide):
    links = re.findall(r"\]\(((?:\.\./hardware|building)/[^)]*)\)", read(guide))
    assert links
    assert [link for link in links if not (guide.parent / link).exists()] == []
