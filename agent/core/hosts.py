"""What a host name tells of where it is."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address


def address_of(host: str) -> IPv4Address | IPv6Address | None:
    """None for a name."""
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = address_of(host)
    return address.is_loopback if address else host.lower() == "localhost"


def server_of(url: str) -> str:
    """Its host and port, as part of a file's name."""
    scheme, _, rest = url.lower().partition("://")
    address = re.split("[/?#]", rest)[0].rpartition("@")[2]
    name = address.replace(":", "-") if re.search(r":\d+$", address) else f"{address}-{scheme}"
    return re.sub(r"[^a-z0-9.-]", "_", name)[-120:]
