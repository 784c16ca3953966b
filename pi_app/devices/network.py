"""Where this computer is on the local network."""

import re
from ipaddress import IPv4Address

import ifaddr

TUNNEL = re.compile(r"(?i)^(u?tun|tap|wg|ppp|zt)|tailscale|wireguard|vpn|nordlynx")
INWARD = re.compile(
    r"(?i)^(docker|br-|virbr|veth|lx[cd]|podman|bridge)|vmnet|vboxnet|virtualbox|vmware|hyper-v"
)


def addresses() -> list[str]:
    """Those that a phone could reach, the likeliest first."""
    found = [ip for name, ip in _adapters() if not TUNNEL.search(name) and not INWARD.search(name)]
    return [str(ip) for ip in sorted(found, key=lambda ip: (not ip.is_private, ip.packed[0] != 192))]


def tunnels() -> list[str]:
    return [name for name, _ in _adapters() if TUNNEL.search(name)]


def _adapters() -> list[tuple[str, IPv4Address]]:
    found = [(a.nice_name, IPv4Address(ip.ip)) for a in ifaddr.get_adapters() for ip in a.ips if ip.is_IPv4]
    return [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
