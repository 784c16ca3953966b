#!/bin/bash
# Lends a USB stick to the game, for backups. Usage: stick.sh add|remove sda1
set -eu
folder=/media/dice-referee/$2

disk_of() { lsblk --noheadings --list --inverse --output NAME "$1" | tail -n 1; }

if [[ $1 == remove ]]; then
    if [[ -d $folder ]]; then
        systemd-umount --quiet "$folder" || true
        rmdir "$folder"
    fi
elif [[ $(disk_of "/dev/$2") != $(disk_of "$(findmnt --noheadings --nofsroot --output SOURCE /)") ]]; then
    # Mounted only while it is in use, so that it can be pulled out.
    systemd-mount --quiet --collect --automount=yes --timeout-idle-sec=2 --fsck=no \
        --owner=%USER% --options=nodev,noexec,nosuid "/dev/$2" "$folder"
fi
