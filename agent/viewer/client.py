"""A small client of the API, over the port or the Unix socket. `order` and `mcp` are built on it."""

import json
import math
import ssl
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2

from agent.core.errors import Problem
from agent.viewer.address import DEFAULT_PORT, reachable, require_unix_sockets

TIMEOUT = 15.0
ANSWER_WITHIN = 10.0  # seconds for which a typed command or a report is waited for, unasked
POLL = 0.1
ENDED = ("done", "failed", "stopped")


@dataclass(frozen=True)
class Client:
    host: str = "127.0.0.1"
    port: int | None = None
    socket: Path | None = None
    token: str = ""
    hero: str = ""

    def get(self, route: str, **query: int | str) -> dict[str, Any]:
        return self._call("GET", route, query, None)

    def post(self, route: str, **fields: Any) -> dict[str, Any]:
        return self._call("POST", route, {}, json.dumps(fields))

    def _call(self, method: str, route: str, query: dict[str, int | str], body: str | None) -> dict[str, Any]:
        """A refusal is a Problem with the server's reason."""
        host, port = reachable(self.host), self.port or DEFAULT_PORT
        where, flag = (self.socket, "--socket") if self.socket else (f"{host}, port {port}", "--port")
        headers = {b"Content-Type": b"application/json", b"Authorization": f"Bearer {self.token}".strip().encode()}
        try:
            url = httpx2.URL(scheme="http", host=host, port=port, path=f"/api/{route}")
            with httpx2.Client(transport=self._transport(), headers=headers, timeout=TIMEOUT) as client:
                response = client.request(method, url, params={**query, "hero": self.hero}, content=body)
            reply: dict[str, Any] = {**response.json()}
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, TypeError):
            raise Problem(f"No Questling answers at {where}. Start `questling play`, or check {flag}.") from None
        if response.is_error:
            reason = reply.get("error", response.reason_phrase)
            choices = "; ".join(reply.get("choices", ()))
            raise Problem(f"{reason} Send one of: {choices}" if choices else reason)
        return reply

    def _transport(self) -> httpx2.HTTPTransport:
        """Given one, the library uses no proxy."""
        if self.socket:
            require_unix_sockets()
        no_tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # the default one takes long to load
        return httpx2.HTTPTransport(verify=no_tls, uds=str(self.socket) if self.socket else None)

    def order_card(self, number: int) -> dict[str, Any]:
        cards = {card["id"]: card for card in self.get("state")["orders"]}
        if number not in cards and max(cards, default=0) > number:
            raise Problem(f"Order {number} is no longer listed. Its end is among the events.")
        return dict(cards.get(number, {"id": number, "status": "queued"}))  # the picture is a moment behind the receipt

    def follow(self, number: int, seconds: float = math.inf) -> dict[str, Any]:
        """How an order stands once it has ended, or once `seconds` have passed."""
        end = time.monotonic() + seconds
        while (card := self.order_card(number))["status"] not in ENDED and time.monotonic() < end:
            time.sleep(POLL)
        return card
