"""A model as somebody names it in a form, and the variables that it comes to."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from agent.core.errors import Problem
from agent.core.text import one_line
from agent.models.catalog import DEFAULT_GEMINI, OLLAMA_PORT, OPENAI_URL, Env, ollama, value_of
from agent.models.faults import Failure
from agent.models.http_model import bounded

MOST_LISTED = 100
LIST_WITHIN = 3.0  # seconds


@dataclass(frozen=True)
class Service:
    key_names: tuple[str, ...] = ()  # a new key goes under the first
    address_name: str = ""
    usual_address: str = ""
    usual_models: tuple[str, ...] = ()

    def has_key(self, env: Env) -> bool:
        return any(value_of(env, name) for name in self.key_names)

    def address(self, env: Env) -> str:
        return (value_of(env, self.address_name) or self.usual_address).rstrip("/")

    def variables(self, env: Env) -> dict[str, str]:
        """Its key and its address, which are only ever written together."""
        return {name: value_of(env, name) for name in (*self.key_names[:1], self.address_name) if name}

    def shown_address(self, env: Env) -> str:
        """Without a login or a query, either of which may be secret."""
        return re.sub(r"^(\w+://)?.*@", r"\1", self.address(env).partition("?")[0])


SERVICES = {
    "gemini": Service(("GEMINI_API_KEY", "GOOGLE_API_KEY"), usual_models=DEFAULT_GEMINI),
    "ollama": Service((), "OLLAMA_HOST", f"127.0.0.1:{OLLAMA_PORT}"),
    "openai": Service(("OPENAI_API_KEY",), "OPENAI_BASE_URL", OPENAI_URL),
}


@dataclass(frozen=True)
class Choice:
    """What is left blank stays as it is set."""

    service: str
    model: str = ""
    address: str = ""
    key: str = field(default="", repr=False)

    def specs(self) -> list[str]:
        if "," in self.model:
            raise Problem("A model's name holds no comma. Name one model.")
        if self.model:
            return [f"{self.service}:{self.model.removeprefix(f'{self.service}:')}"]
        if usual := SERVICES[self.service].usual_models:
            return list(usual)
        raise Problem("Name the model.")

    def variables(self, env: Env) -> dict[str, str]:
        """Those that it changes. A new address replaces the key too, if only with none."""
        service = SERVICES[self.service]
        if not re.fullmatch(r"[!-~]*", self.address + self.key):
            raise Problem("The key or the address holds a space, or a character that none has. Paste it again.")
        if self.address and not service.address_name:
            raise Problem(f"{self.service} takes no address. Leave it out.")
        if self.key and not service.key_names:
            raise Problem(f"{self.service} takes no key. Leave it out.")
        key = dict.fromkeys(service.key_names[:1], self.key)
        if self.address.rstrip("/") not in ("", service.address(env)):
            return key | {service.address_name: self.address}
        return key if self.key else {}


def installed_in_ollama(env: Env) -> list[str]:
    import httpx2

    from agent.models.connection import client_options

    server = ollama("any", env)
    url = server.endpoint.url.removesuffix("/v1")
    try:
        with (
            httpx2.Client(**client_options(server), timeout=LIST_WITHIN) as client,
            client.stream("GET", f"{url}/api/tags") as response,
        ):
            listed = json.loads(b"".join(bounded(response.iter_bytes(), LIST_WITHIN)))["models"] or []
        return [one_line(each["name"]) for each in listed[:MOST_LISTED]]
    except (Failure, httpx2.HTTPError, httpx2.InvalidURL, ValueError, LookupError, TypeError, AttributeError):
        host = urlsplit(url).netloc.rpartition("@")[2]
        raise Problem(f"No Ollama answers at {host}. Start it, or give its address.") from None
