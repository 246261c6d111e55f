"""The sums that a server and its clients must agree on for claimed names. See docs/protocol.md."""

import hmac


def signed(key: str, text: str) -> str:
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def digest(secret: str, world: str, name: str) -> str:
    """What a server keeps in place of the secret."""
    return signed(secret, f"{world} {name.lower()}")


def proof(kept: str, port: int) -> str:
    """Shows that whoever listens on this port has the digest, and so is no impostor who passes lines on."""
    return signed(kept, str(port))
