"""A small client of the API, over the port or the Unix socket. `order` and `mcp` are built on it."""

import json
import math
import os
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from agent.core.errors import Problem
from agent.viewer.address import DEFAULT_PORT, reachable, unix_socket

TIMEOUT = 15.0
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
        link = HTTPConnection(reachable(self.host), self.port or DEFAULT_PORT, TIMEOUT)
        where, flag = (self.socket, "--socket") if self.socket else (f"{link.host}, port {link.port}", "--port")
        headers = {"Content-Type": b"application/json", "Authorization": f"Bearer {self.token}".encode()}
        try:
            if self.socket:
                link.sock = unix_socket()
                link.sock.settimeout(TIMEOUT)
                link.sock.connect(os.fspath(self.socket))
            link.request(method, f"/api/{route}?{urlencode({**query, 'hero': self.hero})}", body, headers)
            response = link.getresponse()
            reply: dict[str, Any] = {**json.loads(response.read())}
        except (OSError, HTTPException, ValueError, TypeError):
            raise Problem(f"No Questling answers at {where}. Start `questling play`, or check {flag}.") from None
        finally:
            link.close()
        if response.status >= 400:
            choices = "; ".join(reply.get("choices", ()))
            raise Problem(f"{reply.get('error', response.reason)}{f' Send one of: {choices}' if choices else ''}")
        return reply

    def follow(self, number: int, seconds: float = math.inf) -> dict[str, Any]:
        """How an order stands once it has ended, or once `seconds` have passed."""
        end = time.monotonic() + seconds
        while True:
            cards = {card["id"]: card for card in self.get("state")["orders"]}
            card = cards.get(number, {"id": number, "status": "queued"})  # the picture is a moment behind the receipt
            if number not in cards and max(cards, default=0) > number:
                raise Problem(f"Order {number} is no longer listed. Its end is among the events.")
            if card["status"] in ENDED or time.monotonic() >= end:
                return dict(card)
            time.sleep(0.1)
