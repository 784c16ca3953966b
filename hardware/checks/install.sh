#!/bin/bash
# Runs the installer on a scratch Debian of this machine's architecture: twice, then --uninstall, then
# once more, and boots the result in qemu. Needs root and an x86-64 host. Usage: install.sh RELEASE
set -euo pipefail
checks=$(dirname "$(readlink -f "$0")")

# Runs as a hook of mmdebstrap, which has mounted /proc and /dev in the scratch root.
exercise() {
    local root=$1
    install=("$checks/../install.sh" --root "$root" --user pi)
    ours() { (cd "$root" && find etc/systemd etc/polkit-1 etc/udev var/lib/systemd/linger -type f -exec cksum {} + | sort); }

    cp -r /usr/local/share/ca-certificates "$root/usr/local/share/"
    chroot "$root" update-ca-certificates
    chroot "$root" useradd --create-home pi
    chroot "$root" runuser -u pi -- sh -c 'mkdir -p ~/.config/dice-referee && echo "version = 1" >~/.config/dice-referee/settings.toml'

    "${install[@]}"
    first=$(ours)
    "${install[@]}"
    diff <(echo "$first") <(ours)
    chroot "$root" systemd-analyze verify --recursive-errors=no dice-referee.service
    chroot "$root" runuser -u pi -- dice-referee --version
    du -sh "$root/opt/dice-referee"

    "${install[@]}" --uninstall
    left=$(find "$root"/{etc,opt,usr/local,var/lib/systemd} -name '*dice-referee*' -o -path '*/linger/pi')
    [[ -z $left ]] || { echo "Left behind: $left"; exit 1; }
    [[ $(systemctl --root="$root" get-default) == graphical.target ]]
    [[ -e $root/home/pi/.config/dice-referee/settings.toml ]]

    "${install[@]}"
    (($(chroot "$root" espeak-ng --stdout Nada | wc -c) > 1000))
    cp -r "$checks/.." "$root/hardware"
    printf '[Service]\nExecStart=/bin/bash /hardware/checks/guest.sh\n' >"$root/etc/systemd/system/guest.service"
}

if [[ $1 == --exercise ]]; then exercise "$2"; exit; fi

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
mmdebstrap --variant=apt --include=systemd-sysv,udev,libpam-systemd,passwd,procps,grim,ca-certificates,linux-image-amd64 \
    --customize-hook="'$checks/install.sh' --exercise \"\$1\"" "$1" "$work/root"

mke2fs -q -t ext4 -d "$work/root" "$work/disk" 4G
mkfs.vfat -C "$work/stick" 8192 >/dev/null
# The machine has no GPU, and Bookworm's cage crashes on Mesa's stand-in for one: hence pixman.
boot="root=/dev/vda rw quiet systemd.setenv=WLR_RENDERER=pixman systemd.wants=guest.service"
# It needs a core to itself, or the game's watchdog goes off.
timeout 2400 qemu-system-x86_64 -cpu Nehalem -m 1500 -nic none -vga none -device virtio-vga -display none \
    -drive "file=$work/disk,format=raw,if=virtio" -kernel "$work/root/vmlinuz" -initrd "$work/root/initrd.img" \
    -drive "file=$work/stick,format=raw,if=none,id=stick" -device qemu-xhci -device usb-storage,drive=stick \
    -append "$boot" -serial stdio </dev/null | tee "$work/report"
grep -q 'ok: nobody else' "$work/report" && ! grep -q FAILED "$work/report" || exit 1
echo "ok: pi may shut down"
