"""The installer on a scratch root, with the real systemctl. `chroot` is a stand-in, so apt and pip do not
run here: `make -C hardware check-install` runs those."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

KIT = Path(__file__).resolve().parents[2] / "hardware"
UNIT = "etc/systemd/system/dice-referee.service"
SETTINGS = "home/ada/.config/dice-referee/settings.toml"
CHROOT = """#!/bin/sh
root=$1; shift
case "$*" in
    *"${FAILING:-nothing}"*) exit 1 ;;
    "dpkg --print-architecture") echo "${ARCHITECTURE:-arm64}" ;;
    */pip*) cd "$root${1%/bin/pip}" && install -D source/pyproject.toml bin/dice-referee ;;
esac
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def contents(root):
    return {
        path.relative_to(root).as_posix(): path.readlink() if path.is_symlink() else path.read_text()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def game(root):
    return root / (root / "usr/local/bin/dice-referee").readlink().relative_to("/")


@pytest.fixture
def root(tmp_path, needs):
    """A desktop image."""
    needs(shutil.which("systemctl"), "systemd")
    root = tmp_path / "a card"
    write(root / "etc/os-release", "VERSION_CODENAME=trixie\n")
    write(root / "etc/passwd", "root:x:0:0::/root:/bin/sh\nada:x:1001:1001::/home/ada:/bin/sh\n")
    write(root / "etc/group", "sudo:x:27:\nvideo:x:44:\ngpio:x:993:\n")
    write(root / SETTINGS, "# mine\n")
    for target in ("multi-user", "graphical"):
        write(root / f"usr/lib/systemd/system/{target}.target", "[Unit]\n")
    subprocess.run(["systemctl", "-q", f"--root={root}", "set-default", "graphical.target"], check=True)
    return root


@pytest.fixture
def install(root, tmp_path):
    write(tmp_path / "bin/chroot", CHROOT)
    checkout = tmp_path / "dice referee"
    shutil.copytree(KIT / "system", checkout / "hardware/system")
    write(checkout / "pyproject.toml", "")
    script = shutil.copy(KIT / "install.sh", checkout / "hardware")

    def run(*options, **env):
        env = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}", "SUDO_USER": "ada"} | env
        return subprocess.run([script, "--root", root, *options], env=env, capture_output=True, text=True)

    return run


def test_the_system_boots_into_the_game_as_whoever_typed_sudo(install, root):
    assert install().returncode == 0
    files = contents(root)
    assert {"User=ada", "SupplementaryGroups=video gpio"} <= set(files[UNIT].splitlines())
    assert "user@1001.service" in files[UNIT]
    assert '=== "ada"' in files["etc/polkit-1/rules.d/50-dice-referee.rules"]
    assert files["etc/systemd/system/default.target"].name == "multi-user.target"
    assert "etc/systemd/system/multi-user.target.wants/dice-referee.service" in files
    assert game(root).exists()


@pytest.mark.parametrize("lingered", [False, True])
def test_installing_and_uninstalling_twice_leaves_everything_as_it_was(install, root, lingered):
    if lingered:
        write(root / "var/lib/systemd/linger/ada", "")
    before = contents(root)
    assert [install().returncode, install().returncode] == [0, 0]
    assert list(root.glob("opt/dice-referee/*/bin/*")) == [game(root)]
    assert [install("--uninstall").returncode, install("--uninstall").returncode] == [0, 0]
    assert contents(root) == before


@pytest.mark.parametrize("step", ["apt-get", "venv --system", "pip install", "import cv2", "--help"])
def test_a_failed_update_leaves_the_old_game_in_place(install, root, step):
    install()
    before = contents(root)
    result = install(FAILING=step)
    assert result.returncode == 1
    assert "run this again" in result.stderr
    assert contents(root) == before


@pytest.mark.parametrize(
    ("options", "env", "cause"),
    [
        ([], {"ARCHITECTURE": "armhf"}, "32-bit"),
        ([], {"SUDO_USER": ""}, "--user NAME"),
        (["--user", "root"], {}, "ordinary user"),
        (["--user", "ben"], {}, "no user 'ben'"),
        (["--user"], {}, "needs a value"),
        (["--remove"], {}, "unknown option '--remove'"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(install, root, options, env, cause):
    before = contents(root)
    result = install(*options, **env)
    assert result.returncode == 1
    assert cause in result.stderr
    assert contents(root) == before


def test_an_older_release_is_refused(install, root):
    write(root / "etc/os-release", "VERSION_CODENAME=bullseye\n")
    assert "'bullseye'" in install().stderr
    assert not (root / UNIT).exists()


def test_systemd_understands_every_line_of_the_unit(install, root):
    install()
    write(root / "usr/bin/cage", "")
    write(root / "usr/lib/systemd/system/sysinit.target", "[Unit]\n")
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", f"--root={root}", root / UNIT]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    write(root / UNIT, (root / UNIT).read_text().replace("WatchdogSec", "WatchdogSecs"))
    assert subprocess.run(verify, capture_output=True).returncode != 0


def test_shellcheck_finds_nothing(needs):
    needs(shutil.which("shellcheck"), "shellcheck")
    result = subprocess.run(["shellcheck", "-x", *KIT.rglob("*.sh")], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
