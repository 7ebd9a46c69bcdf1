"""The laptop's addresses, read from its adapters. Nothing is contacted."""

from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

EVERY_ADAPTER = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "tun", "tap", "utun", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vpn", "tailscale", "wireguard", "bridge")


@dataclass(frozen=True)
class Address:
    host: str
    adapter: str


def addresses() -> list[Address]:
    """The IPv4 ones, with the likeliest to be the room's network first. Loopback is listed only if it is alone."""
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    outward = [address for address in found if not IPv4Address(address.host).is_loopback]
    return sorted(outward, key=_unlikeliness) or [Address("127.0.0.1", "this computer alone")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, name = IPv4Address(address.host), address.adapter.lower()
    is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
    return ip.is_link_local, is_virtual, not ip.is_private, not address.host.startswith("192.168.")
