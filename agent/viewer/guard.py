"""Who may use the API: a page that we served, or a program; with the token, or else from our own account."""

import hmac
import socket
from dataclasses import dataclass

from flask import abort, request

from agent.core.hosts import address_of, is_loopback
from agent.viewer.accounts import OWN_ACCOUNT

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Guard:
    bound: str
    token: str

    def _ours(self, host: str) -> bool:
        """A name that is not this machine's may be a web site's, pointed here to get round the Origin check."""
        if is_loopback(host) or is_loopback(self.bound):
            return is_loopback(host)
        machine = socket.gethostname().lower()
        return bool(address_of(host)) or host in (self.bound.lower(), machine, f"{machine}.local")

    def check(self) -> None:
        authority = request.headers.get("Host", "").lower()
        host = authority[1:].partition("]")[0] if authority.startswith("[") else authority.partition(":")[0]
        if not self._ours(host):
            abort(403, "The Host header names another machine. Use the address that Questling printed.")
        if request.headers.get("Origin", f"http://{authority}").lower().partition("://")[2] != authority:
            abort(403, "The request comes from another site's page. Only Questling's own page may use the API.")
        if not self.token and not request.environ.get(OWN_ACCOUNT):
            abort(403, "Only the account that runs Questling may use it. To let others in, set QUESTLING_TOKEN.")
        given = request.headers.get("Authorization", "").removeprefix("Bearer ")
        known = not self.token or hmac.compare_digest(given.encode("latin-1"), self.token.encode())
        if not known and request.endpoint not in ("page", "static"):
            abort(401, "The token is missing or wrong. Send QUESTLING_TOKEN as `Authorization: Bearer TOKEN`.")
