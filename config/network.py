"""Where the site listens, and the addresses at which people can reach it."""

import ipaddress
import os
import socket

import click
import ifaddr

# Bridges and tunnels have addresses too, but a phone on the same Wi-Fi cannot reach them.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")


def check_can_listen(host: str, port: int) -> str:
    """Returns `host` as a numeric address."""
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


def lan_address(listening_on: str) -> str | None:
    """Read from the interfaces, without connecting anywhere."""
    address = ipaddress.ip_address(listening_on)
    if not address.is_unspecified:
        return None if address.is_loopback else listening_on
    candidates = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), ipaddress.IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [
        (virtual, not ip.is_private, str(ip))
        for virtual, ip in candidates
        if not ip.is_loopback and not ip.is_link_local
    ]
    return min(usable)[-1] if usable else None
