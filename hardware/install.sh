#!/bin/bash
# Turns a Raspberry Pi into a Dice Referee, or back again.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
APP=/opt/dice-referee
COMMAND=/usr/local/bin/dice-referee
LINGER=/var/lib/systemd/linger
declare -A FILES=(
    [dice-referee.service]=/etc/systemd/system/dice-referee.service
    [polkit.rules]=/etc/polkit-1/rules.d/50-dice-referee.rules
    [udev.rules]=/etc/udev/rules.d/70-dice-referee.rules
    [watchdog.conf]=/etc/systemd/system.conf.d/dice-referee.conf
)

root="" # empty for the running system
user=${SUDO_USER:-}

usage() {
    cat <<END
Usage: sudo hardware/install.sh [--user NAME] [--uninstall] [--root DIR]

Makes 64-bit Raspberry Pi OS (Bookworm or Trixie) boot into Dice Referee. Run it again to update.

  --user NAME   run the game as this user (default: whoever typed sudo)
  --uninstall   remove the game; settings, logs, history and dice sets stay
  --root DIR    work on the system mounted at DIR instead of this one
END
}

say() { printf '==> %s\n' "$*"; }
refuse() { printf 'install.sh: %s\n' "$*" >&2; exit 1; }
inside() { chroot "${root:-/}" "$@"; }
units() { systemctl --quiet --root="${root:-/}" "$@"; }
running() { [[ -z $root && -d /run/systemd/system ]]; }

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release")
    [[ $release == bookworm || $release == trixie ]] ||
        refuse "this system is '$release'; Dice Referee needs Raspberry Pi OS Bookworm or Trixie."
    [[ $(inside dpkg --print-architecture) == *64 ]] ||
        refuse "this is a 32-bit system. Write the 64-bit Raspberry Pi OS to the card."
    [[ -n $user ]] || refuse "say who runs the game: --user NAME."
    uid=$(awk -F: -v user="$user" '$1 == user { print $3 }' "$root/etc/passwd")
    [[ -n $uid ]] || refuse "there is no user '$user'."
    [[ $uid != 0 ]] || refuse "the game does not run as root. Name an ordinary user: --user NAME."
}

packages() { grep '^[a-z]' "$HERE/system/packages.txt"; }

apt_get() { DEBIAN_FRONTEND=noninteractive inside apt-get -qq -o DPkg::Lock::Timeout=300 "$@"; }

install_packages() {
    say "Installing system packages"
    local wanted
    mapfile -t wanted < <(packages)
    { apt_get update && apt_get install --no-install-recommends "${wanted[@]}"; } ||
        refuse "apt failed (see above). Check the network and the free space, then run this again."
    # Raspberry Pi OS comes with these two. Plain Debian has neither, and can still use a webcam and the hub.
    inside /usr/bin/python3 -c 'import importlib.util as u; exit(not u.find_spec("lgpio"))' ||
        apt_get install python3-lgpio || say "Without python3-lgpio, buzzers on the GPIO pins will not work."
    [[ -e $root/usr/bin/rpicam-vid ]] ||
        apt_get install rpicam-apps-lite || say "Without rpicam-apps-lite, only a webcam will work."
}

# The new version is built beside the old one, which stays in use until the new one has been seen to start.
install_app() {
    say "Installing Dice Referee in $APP"
    local new=$APP/a old=$APP/b
    if [[ $(readlink "$root$COMMAND") == "$new"/* ]]; then new=$APP/b old=$APP/a; fi
    rm -rf "$root$new"
    mkdir -p "$root$new/source" "$root${COMMAND%/*}"
    tar -C "$HERE/.." --exclude='./.*' --exclude=build --exclude=__pycache__ -c . |
        tar -C "$root$new/source" --no-same-owner -x
    # lgpio has to come from the system; --ignore-installed keeps everything else from doing so.
    if ! { inside /usr/bin/python3 -m venv --system-site-packages "$new" &&
        inside "$new/bin/pip" install --quiet --no-cache-dir --prefer-binary --ignore-installed \
            --no-warn-conflicts "$new/source" &&
        inside "$new/bin/python" -I -c 'import cv2, pygame' >/dev/null &&
        inside "$new/bin/dice-referee" --help >/dev/null; }; then
        rm -rf "$root$new"
        refuse "the game could not be installed (see above); any earlier version is untouched." \
            "Check the network and the free space, then run this again."
    fi
    ln -sfn "$new/bin/dice-referee" "$root$COMMAND"
    rm -rf "$root$new/source" "$root$old"
}

install_service() {
    say "Starting the game at boot, as $user"
    local groups name
    groups=$(cut -d: -f1 "$root/etc/group" | grep -xE 'audio|dialout|gpio|input|render|video' | xargs)
    for name in "${!FILES[@]}"; do
        mkdir -p "$root${FILES[$name]%/*}"
        sed "s/%USER%/$user/g; s/%UID%/$uid/g; s/%GROUPS%/$groups/g" "$HERE/system/$name" >"$root${FILES[$name]}"
    done
    units enable dice-referee.service

    # The desktop would take the screen. What is changed here is noted, for --uninstall to put back.
    if [[ $(units get-default) != multi-user.target ]]; then
        units get-default >"$root$APP/default-target"
        units set-default multi-user.target
    fi
    # Otherwise logging out of SSH would take the user's runtime folder away from the game.
    if [[ ! -e $root$LINGER/$user ]]; then
        echo "$user" >>"$root$APP/lingering"
        install -D -m 644 /dev/null "$root$LINGER/$user"
    fi
}

install_all() {
    check_system
    install_packages
    install_app
    install_service
    if running; then
        systemctl daemon-reload
        systemctl try-restart --no-block dice-referee.service
    fi
    say "Done. To play: sudo reboot"
}

uninstall() {
    local file name
    if [[ -e $root${FILES[dice-referee.service]} ]]; then
        if running; then systemctl stop dice-referee.service; fi
        units disable dice-referee.service
    fi
    if [[ -e $root$APP/default-target ]]; then units set-default "$(<"$root$APP/default-target")"; fi
    if [[ -e $root$APP/lingering ]]; then
        while read -r name; do rm -f "$root$LINGER/$name"; done <"$root$APP/lingering"
    fi
    for file in "${FILES[@]}"; do rm -f "$root$file"; done
    if [[ $(readlink "$root$COMMAND") == "$APP"/* ]]; then rm "$root$COMMAND"; fi
    rm -rf "$root$APP"
    if running; then systemctl daemon-reload; fi
    say "Dice Referee is removed. Settings, logs, history, dice sets and system packages stay. Now: sudo reboot"
}

main() {
    local action=install_all
    while (($#)); do
        case $1 in
            --user | --root)
                [[ -n ${2:-} ]] || refuse "$1 needs a value. See --help."
                if [[ $1 == --user ]]; then user=$2; else root=$(realpath -m -- "$2"); fi
                shift
                ;;
            --uninstall) action=uninstall ;;
            -h | --help) usage; return ;;
            *) refuse "unknown option '$1'. See --help." ;;
        esac
        shift
    done
    root=${root%/}
    [[ -e $root/etc/os-release ]] || refuse "there is no Linux system at ${root:-/}."
    [[ -w $root/etc ]] || refuse "cannot write to $root/etc. Run this with sudo."
    "$action"
}

# The checks borrow single steps.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then main "$@"; fi
