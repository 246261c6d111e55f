"""How every model's HTTP client is set up. Import it late: the library takes a while to load."""

import ssl
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from agent.models.base import FaultKind
from agent.models.faults import Failure
from agent.models.http_model import HttpModel, bounded


class BoundedStream(httpx2.SyncByteStream):
    def __init__(self, stream: Any, seconds: float) -> None:
        self.stream = stream
        self.seconds = seconds

    def __iter__(self) -> Iterator[bytes]:
        return bounded(self.stream, self.seconds)

    def close(self) -> None:
        self.stream.close()


def client_options(model: HttpModel) -> dict[str, Any]:
    """The arguments of an `httpx2.Client`."""

    def bound(response: httpx2.Response) -> None:
        response.stream = BoundedStream(response.stream, model.deadline)

    return {
        "event_hooks": {"response": [bound]},
        "follow_redirects": False,  # the key would go along
        "trust_env": False,  # the library would refuse to start over a proxy that is not even for this address
        "proxy": None if model.local else _proxy(model.endpoint.url),
        "verify": _tls_context(model.endpoint.url),
    }


def _proxy(url: str) -> httpx2.Proxy | None:
    address, proxies = urlsplit(url), getproxies()
    named = proxies.get(address.scheme) or proxies.get("all")
    if not named or proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    if _in_networks(address.hostname or "", proxies.get("no", "")):
        return None
    try:
        proxy = httpx2.Proxy(named if "://" in named else f"http://{named}")
    except (ValueError, httpx2.InvalidURL):
        raise Failure(FaultKind.UNREACHABLE) from None
    if proxy.url.scheme.startswith("socks") and not find_spec("socksio"):
        raise Failure(FaultKind.UNREACHABLE)
    return proxy


def _in_networks(host: str, no_proxy: str) -> bool:
    """NO_PROXY may hold ranges such as 192.168.0.0/16, which `proxy_bypass` does not read."""
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if ip_address(host) in ip_network(entry.strip(), strict=False):
                return True
    return False


def _tls_context(url: str) -> ssl.SSLContext:
    if url.startswith("https:"):
        return httpx2.create_ssl_context()
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # it trusts nobody, and spares loading the certificates
