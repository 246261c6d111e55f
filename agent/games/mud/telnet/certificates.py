"""A server whose certificate nobody vouches for can be trusted by its SHA-256 fingerprint."""

import hashlib
import re
import ssl

from agent.core.errors import Problem

WAIT = 10.0


def tls_context(fingerprint: str) -> ssl.SSLContext:
    """With a fingerprint, `check_fingerprint` takes the place of its checks."""
    if not fingerprint:
        return ssl.create_default_context()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def check_fingerprint(certificate: bytes, trusted: str) -> None:
    """`trusted` may be written as openssl prints it."""
    digits = re.sub(r"^.*=|^sha-?256|[\s:]", "", trusted.lower())
    if (shown := _fingerprint(certificate)) != digits:
        raise Problem(f"The server's certificate is not the one that you trusted. {_remedy(shown)}")


def untrusted(address: tuple[str, int], error: ssl.SSLCertVerificationError) -> Problem:
    certificate = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(address, timeout=WAIT))
    reason = error.verify_message.rstrip(".")
    return Problem(f"The server's certificate is not trusted: {reason}. {_remedy(_fingerprint(certificate))}")


def _fingerprint(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def _remedy(fingerprint: str) -> str:
    return f"If its staff confirm that this is its SHA-256 fingerprint, add --fingerprint {fingerprint}"
