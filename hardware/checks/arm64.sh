#!/bin/bash
# Installs the game in a scratch arm64 Debian, with the installer's own packages and its own pip step,
# and has it read a photograph under qemu. Needs root and Linux 6.7. Usage: arm64.sh RELEASE PHOTO
set -euo pipefail
checks=$(dirname "$(readlink -f "$0")")
# shellcheck source=SCRIPTDIR/../install.sh
source "$checks/../install.sh"

# Runs in a namespace of its own, so that this machine is never taught to run arm64 programs.
if [[ $1 == --inside ]]; then
    root=$2
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    mount --rbind /proc "$root/proc"
    mount --rbind /dev "$root/dev"
    # A Pi 4's. On qemu's default, numpy multiplies matrices with SME, which no Pi has, and goes wrong.
    export QEMU_CPU=${QEMU_CPU:-cortex-a72}
    export PIP_NO_COMPILE=0 # pip reads this backwards: it skips compiling, which is slow under qemu
    choose_folders
    build_app
    inside /usr/bin/python3 -c 'import platform; print(platform.machine(), "Python", platform.python_version())'
    inside "$new/bin/dice-referee" read --json "/$3"
    exit
fi

[[ -f ${2:-} ]] || refuse "name a photograph of dice: make check-arm64 PHOTO=roll.jpg"
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root photo=$(basename "$2")
mmdebstrap --variant=extract --architectures=arm64 --include="libc-bin,$(packages | paste -sd,)" "$1" "$root"
[[ -e $root/lib ]] || ln -s usr/lib "$root/lib"
mkdir -p "$root"/{dev,proc,tmp}
install -D {,"$root"}/etc/ssl/certs/ca-certificates.crt
cp "$2" "$root/$photo"
unshare --map-root-user --mount "$checks/arm64.sh" --inside "$root" "$photo" | tee "$work/report"

# The same checkout on this machine must see the same dice.
(cd "$checks/../.." && .venv/bin/python -m pi_app read --json "$2") >>"$work/report"
tail -n 2 "$work/report" | python3 -c '
import json, sys
arm, here = ((r["verdict"], [(d["color"], d["face"]) for d in r["dice"]]) for r in map(json.loads, sys.stdin))
assert arm[1] and arm == here, (arm, here)
print("ok: arm64 reads the same", len(arm[1]), "dice:", arm[0])'
