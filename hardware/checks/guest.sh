#!/bin/bash
# Runs as root in the machine that checks/install.sh boots, and reports on its serial port.
exec >/dev/ttyS0 2>&1
unit=dice-referee.service

fail() { echo "FAILED: $*"; journalctl --no-pager -n 60 -u $unit -u seatd; systemctl poweroff -ff; }
state() { systemctl show --value -p "$1" $unit; }
game() { pgrep -u pi -f 'python.*dice-referee play'; }
playing_after() {
    for _ in {1..300}; do
        [[ $(state ActiveState) == active && $(state NRestarts) == "$1" ]] && return
        sleep 1
    done
    fail "the game is not running after $1 restarts"
}

playing_after 0
sleep 30
[[ $(state NRestarts) == 0 && $(game) ]] || fail "the game did not feed the watchdog"
echo "ok: boots into the game, as pi"

kill -KILL "$(game)"
playing_after 1
echo "ok: comes back after a crash"

kill -STOP "$(game)"
playing_after 2
echo "ok: comes back after a hang"

systemd-run --quiet --wait --uid=nobody systemctl poweroff && fail "anybody may shut down"
echo "ok: nobody else may shut down"
systemd-run --quiet --wait --uid=pi systemctl poweroff
sleep 60
fail "pi may not shut down"
