"""Names that belong to whoever knows their secret."""

import hmac
from dataclasses import dataclass

from agent.core.claims import digest, proof
from agent.servers.world import Frame, error

MAX_CLAIMS = 900  # fewer than a realm's characters, so that there is always room for a guest
SHORTEST_SECRET = 12
UNGUESSABLE = 64  # characters. Guesses at a shorter secret could be tested against a proof, so it gets none


@dataclass(frozen=True)
class Claim:
    digest: str
    port: int  # on which it was made; 0 if it gets no proof


class Claims:
    def __init__(self, world: str) -> None:
        self.world = world
        self.port = 0  # on which the server listens
        self.by_name: dict[str, Claim] = {}  # in lower case

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.by_name

    def refusal(self, name: str, secret: str) -> Frame | None:
        if claim := self.by_name.get(name.lower()):
            if hmac.compare_digest(claim.digest.encode(), digest(secret, self.world, name).encode()):
                return None
            refusal = error("name_claimed", f"{name} is claimed. Send: join {name} SECRET, or choose another name.")
            if claim.port not in (0, self.port):
                refusal |= {"claimed_on": claim.port, "proof": proof(claim.digest, self.port)}
            return refusal
        if secret and len(secret) < SHORTEST_SECRET:
            return error("bad_name", f"A name is one word. A secret after it has {SHORTEST_SECRET} characters or more.")
        if secret and len(self.by_name) >= MAX_CLAIMS:
            return error("full", f"{MAX_CLAIMS} names are claimed, which is the most. Ask the host to release some.")
        return None

    def add(self, name: str, secret: str) -> None:
        if secret and name not in self:
            port = self.port if len(secret) >= UNGUESSABLE else 0
            self.by_name[name.lower()] = Claim(digest(secret, self.world, name), port)

    def release(self, name: str) -> None:
        del self.by_name[name.lower()]
