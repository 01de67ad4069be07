"""Finds where the site listens, and the addresses at which people can reach it."""

import ipaddress
import os
import re
import socket
from dataclasses import dataclass

import click
import ifaddr

# Bridges and tunnels have addresses too, but a phone on the same Wi-Fi cannot reach them.
_VIRTUAL_NAME = re.compile(
    r"lo|docker|podman|cni|flannel|cali|kube|br-|bridge|veth|virbr|lx[cd]br|incusbr|mpqemubr|waydroid"
    r"|vmnet|vmenet|vnic|vboxnet|u?tun|tap|wg|tailscale|zt|feth|ppp|ipsec"
)
# On Windows the name is a GUID, and only the labels say what an adapter is. Hyper-V as such is not
# here, since its external switch carries the real address.
_VIRTUAL_LABEL = re.compile(
    r"wsl|default switch|docker|vmnet|virtualbox|wi-fi direct|loopback|bluetooth"
    r"|vpn|tap-|tunnel|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class LanAddress:
    ip: str
    adapter: str = ""
    is_virtual: bool = False


def check_can_listen(host: str, port: int) -> str:
    """Check that the port can be bound, and return `host` as a numeric address."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        socket.create_server((str(address[0]), port), family=family).close()
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such host"
        raise click.ClickException(
            f"cannot listen on {host}:{port}: {cause}; choose another --host or --port"
        ) from error
    return str(address[0])


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def local_address(listening_on: str) -> str:
    return "127.0.0.1" if ipaddress.ip_address(listening_on).is_unspecified else listening_on


def lan_addresses(listening_on: str) -> list[LanAddress]:
    """List this machine's LAN addresses, the likeliest first, without connecting anywhere."""
    address = ipaddress.ip_address(listening_on)
    if not address.is_unspecified:
        return [] if address.is_loopback else [LanAddress(listening_on)]
    found = [
        LanAddress(entry.ip, entry.nice_name, _is_virtual(adapter, entry))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str) and not entry.ip.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=_unlikelihood)


def address_towards(host: str) -> str:
    """Return this machine's address on the network that leads to `host`. Nothing is sent."""
    family, kind, _, _, address = socket.getaddrinfo(host, 1, type=socket.SOCK_DGRAM)[0]
    with socket.socket(family, kind) as probe:
        probe.connect(address)
        return str(probe.getsockname()[0])


def announce_lan(listening_on: str, port: int) -> str | None:
    """Print every LAN address, and return the URL to use in invitations."""
    addresses = lan_addresses(listening_on)
    url = None
    if addresses and not addresses[0].is_virtual:
        url = url_of(addresses.pop(0).ip, port)
        click.echo(f"Others on this network can use {url}")
    for other in addresses:
        kind = ", probably virtual" if other.is_virtual else ""
        click.echo(f"Also listening at {url_of(other.ip, port)} ({other.adapter}{kind})")
    return url


def _is_virtual(adapter: ifaddr.Adapter, entry: ifaddr.IP) -> bool:
    labels = f"{adapter.nice_name} {entry.nice_name}"
    return bool(_VIRTUAL_NAME.match(adapter.name) or _VIRTUAL_LABEL.search(labels))


def _unlikelihood(address: LanAddress) -> tuple[bool, bool, bool]:
    # An address that ends in .1 is usually on a virtual network that this computer created.
    is_private = ipaddress.ip_address(address.ip).is_private
    return address.is_virtual, address.ip.endswith(".1"), not is_private
