import shutil
import sys
from collections import namedtuple
from contextlib import closing
from datetime import UTC, datetime

import pytest

from pi_app.app import checkup
from pi_app.app.checkup import buzzers, camera, computer, storage
from pi_app.devices import gpio, hub, webcam
from pi_app.flow.settings import CameraSettings, Player, Settings
from pi_app.storage.history import History, PlayedGame, history_path
from pi_app.storage.settings import settings_path
from tests.devices.camera_rig import install_fake_rpicam
from tests.firmware.conftest import builds, built  # noqa: F401

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Pi runs Linux")

AT_THE_HUB = Settings(players=[Player("Ada", match="hub:1:match")])


@pytest.fixture(autouse=True)
def laptop(tmp_path, monkeypatch):
    """Nothing is plugged in, whatever the computer that runs the tests has."""
    for module, name in (
        (gpio, "MODEL"),
        (webcam, "NODES"),
        (buzzers, "USB"),
        (computer, "UNIT"),
        (computer, "SCREENS"),
        (checkup, "SERVICE"),
    ):
        monkeypatch.setattr(module, name, tmp_path / name)
    monkeypatch.setattr(hub, "likely_ports", list)
    monkeypatch.setattr(camera, "FRAMES", 3)
    install_fake_rpicam(tmp_path, monkeypatch)


@pytest.fixture
def pi():
    gpio.MODEL.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")


def said(check, settings=None):
    return "\n".join(f"{f.status}: {f.found} {f.cure}" for f in check(settings or Settings()))


def real(**camera):
    return Settings(table="real", camera=CameraSettings(**camera))


def test_missing_pi_parts_are_no_fault_until_the_table_needs_them(tmp_path):
    (tmp_path / "unplugged").touch()
    for check in (camera.check, buzzers.check_gpio, buzzers.check_hub):
        assert "fault" not in said(check)
    assert said(camera.check, real()).startswith("fault: None found.")
    assert said(buzzers.check_hub, AT_THE_HUB).startswith("fault: No buzzer hub")


def test_a_camera_is_looked_through(tmp_path):
    assert "Found: Camera Module 3 (pi:0)" in said(camera.check)
    words = said(camera.check, real(name="pi:0"))
    assert (
        words.startswith("ok: Camera Module 3: 1536x864") and "not locked" in words and "Too bright" in words
    )
    assert "bands" in said(camera.check, real(name="pi:0", controls={"shutter": 13_000}))
    assert not camera._bands(24_999) and not camera._bands(20_000)


def test_each_camera_fault_has_its_cure(tmp_path, pi):
    (tmp_path / "unplugged").touch()
    assert "22-pin" in said(camera.check) and "22-pin" in said(camera.check, real(name="pi:0"))
    (tmp_path / "rpicam-vid").unlink()
    assert "apt install rpicam-apps-lite" in said(camera.check, real(name="pi:0"))


def test_a_shorted_button_is_named(pi, monkeypatch):
    from tests.devices.mock_header import MockHeader

    monkeypatch.setattr(gpio, "header", MockHeader)
    assert said(buzzers.check_gpio).startswith("ok: The header is ready for 6")
    header = MockHeader()
    monkeypatch.setattr(gpio, "find", lambda found=gpio.GpioBuzzers(header): found)  # noqa: B008
    header.press("gpio:27")
    assert said(buzzers.check_gpio).startswith("fault: NADA on buzzer 1 (GPIO 27) is stuck down.")


def test_a_pi_without_lgpio_is_told_how_to_get_it(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "fault: The buzzers need lgpio. Run `sudo apt install python3-lgpio`" in said(buzzers.check_gpio)


def test_the_real_firmware_is_found_well(built, tmp_path):  # noqa: F811
    from tests.firmware.rig import SerialRig

    with closing(SerialRig(built, tmp_path / "tty")) as rig:
        rig.run_until(lambda: rig.hub.connected)
        assert [finding.status for finding in buzzers._buttons(rig.hub, rig.now, "Well.")] == ["ok"]


def test_a_hub_whose_port_is_missing_or_seized(tmp_path):
    assert f"fault: There is no {tmp_path}/tty." in said(buzzers.check_hub, Settings(hub=f"{tmp_path}/tty"))
    (board := buzzers.USB / "1-1").mkdir(parents=True)
    (board / "idVendor").write_text("1a86\n")
    (board / "idProduct").write_text("7523\n")
    assert "apt remove brltty" in said(buzzers.check_hub, AT_THE_HUB)


def test_the_appliance_needs_cage_and_a_screen(pi, monkeypatch):
    monkeypatch.setattr(computer, "_try", lambda program: (True, "offscreen"))
    assert "install.sh" in said(computer.check_display)
    computer.UNIT.touch()
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert said(computer.check_display).startswith("fault: The game draws through cage")
    monkeypatch.setattr(shutil, "which", str)
    assert said(computer.check_display).startswith("fault: No screen")
    (computer.SCREENS / "card1-HDMI-A-1").mkdir(parents=True)
    (computer.SCREENS / "card1-HDMI-A-1/status").write_text("connected\n")
    assert said(computer.check_display).startswith("ok")


def test_no_loudspeaker_is_a_note(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    assert said(computer.check_sound).startswith("note: No loudspeaker")


def test_the_reader_is_tried_on_a_painted_roll(monkeypatch):
    from pi_app.virtual import painter

    assert said(computer.check_models).startswith("ok")
    paint = painter.paint
    monkeypatch.setattr(painter, "paint", lambda poses, size: paint(poses[:3], size))
    assert said(computer.check_models).startswith("fault")


def test_damaged_files_are_named_and_left_alone():
    History().add(PlayedGame("1", datetime.now(UTC), "classic", (), 1))
    assert "fault" not in said(storage.check)
    history_path().write_bytes(b"garbled" * 99)
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text("volme = 1\n")
    words = said(storage.check, Settings(dice="gone.dice"))
    assert words.count("fault") == 3 and 'Did you mean "volume"' in words and "gone.dice" in words
    assert history_path().read_bytes() == b"garbled" * 99


def test_a_full_or_unwritable_disk(tmp_path, monkeypatch):
    (tmp_path / "config").touch()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Usage", "free")(2**20))
    assert "fault: Settings cannot be saved" in said(storage.check) and "Only 1 MB" in said(storage.check)


def test_one_broken_part_does_not_hide_the_others(monkeypatch):
    def broken(settings):
        raise ImportError("libGL.so.1: cannot open shared object file")
        yield

    monkeypatch.setattr(checkup, "PARTS", {"models": broken, "camera": broken, "storage": storage.check})
    checkup.SERVICE.mkdir()
    findings = dict(checkup.examine())
    assert findings["models"].cure == "Run `sudo apt install libgl1`."
    assert "systemctl stop" in findings["camera"].cure and findings["storage"].status == "ok"
