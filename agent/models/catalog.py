"""From a --model spec and the usual environment variables to a model."""

import re
from collections.abc import Callable, Mapping
from urllib.parse import SplitResult, urlsplit

from agent.core.errors import Problem
from agent.core.hosts import is_loopback
from agent.core.text import one_line
from agent.models.base import Model
from agent.models.chat_completions import ChatCompletions
from agent.models.gemini import Gemini
from agent.models.http_model import Endpoint, HttpModel

Env = Mapping[str, str]

DEFAULT_GEMINI = ("gemini:gemini-3.5-flash-lite", "gemini:gemini-3.1-flash-lite")
GEMINI_URL = "https://generativelanguage.googleapis.com"
OPENAI_URL = "https://api.openai.com/v1"
OLLAMA_PORT = 11434
TIMEOUT = "QUESTLING_MODEL_TIMEOUT"


def open_model(spec: str, env: Env) -> Model:
    """Checks the settings; sends nothing and loads no client library."""
    provider, _, model_id = (part.strip() for part in spec.partition(":"))
    provider = provider.lower()
    if provider not in PROVIDERS or not re.fullmatch(r"[!-~]{1,200}", model_id):
        raise Problem(f"'{one_line(spec, 60)}' names no model. Write gemini:ID, openai:ID or ollama:ID.")
    model = PROVIDERS[provider](model_id, env)
    if seconds := value_of(env, TIMEOUT):
        if not re.fullmatch(r"[1-9][0-9]{0,5}", seconds):
            raise Problem(f"{TIMEOUT} must be a whole number of seconds, such as 600. Change it.")
        model.deadline = int(seconds)
    return model


def _gemini(model_id: str, env: Env) -> HttpModel:
    key_name = next((name for name in ("GEMINI_API_KEY", "GOOGLE_API_KEY") if value_of(env, name)), "")
    if not key_name:
        raise Problem(
            "Gemini needs a key. Get one at https://aistudio.google.com/apikey and set GEMINI_API_KEY in .env."
        )
    name = "GOOGLE_GEMINI_BASE_URL"
    url = re.sub(r"/v1(beta)?$", "", _address(name, value_of(env, name) or GEMINI_URL).geturl())
    spec = f"gemini:{model_id.lower().removeprefix('models/')}"
    return Gemini(spec, Endpoint(url, name, key_name, _key(env, key_name)))


def _openai(model_id: str, env: Env) -> HttpModel:
    name, key = "OPENAI_BASE_URL", _key(env, "OPENAI_API_KEY")
    base, _, query = value_of(env, name).partition("?")  # Azure's ?api-version=
    address = _address(name, base if base or query else OPENAI_URL)
    usual_path = "/v1"
    if "api-version=" in query:
        usual_path = f"/openai/deployments/{model_id}"
    elif (address.hostname or "").endswith(".azure.com"):
        usual_path = "/openai/v1"
    url = address._replace(path=address.path.removesuffix("/chat/completions") or usual_path).geturl()
    if url == OPENAI_URL and not key:
        raise Problem("OpenAI needs a key. Set OPENAI_API_KEY in .env, or point OPENAI_BASE_URL at another server.")
    return ChatCompletions(f"openai:{model_id}", Endpoint(url, name, "OPENAI_API_KEY", key, query))


def ollama(model_id: str, env: Env) -> HttpModel:
    """OLLAMA_HOST is also what the server binds, so people write `0.0.0.0` or `:11434` there."""
    name = "OLLAMA_HOST"
    text = value_of(env, name)
    if "://" not in text:
        host, slash, path = text.partition("/")
        if host.count(":") > 1 and "[" not in host:
            host = f"[{host}]"
        port = "" if re.search(r":[^\]]*$", host.rpartition("]")[2]) else f":{OLLAMA_PORT}"
        text = f"http://{host}{port}{slash}{path}"
    text = re.sub(r"://(0\.0\.0\.0|\[::\]|(?=:))", "://127.0.0.1", text, count=1)
    url = re.sub(r"(?<!/)/(v1|api)$", "", _address(name, text).geturl())
    return ChatCompletions(f"ollama:{model_id}", Endpoint(f"{url}/v1", name, name), ollama=True)


PROVIDERS: dict[str, Callable[[str, Env], HttpModel]] = {"gemini": _gemini, "openai": _openai, "ollama": ollama}


def value_of(env: Env, name: str) -> str:
    """Windows' `set NAME="value"` keeps the quotes."""
    return (env.get(name) or "").strip().strip("\"'").strip()


def _key(env: Env, name: str) -> str:
    key = value_of(env, name)
    if not re.fullmatch(r"[!-~]*", key):
        raise Problem(f"{name} holds a space or a character that no key has. Paste the key again.")
    return key


def _address(name: str, text: str) -> SplitResult:
    try:
        if "://" not in text:
            text = ("http://" if is_loopback(urlsplit(f"//{text}").hostname or "") else "https://") + text
        address = urlsplit(text.rstrip("/"))
        plain = re.fullmatch(r"[^\s?#]+", text) and text.isprintable()
        if plain and address.scheme in ("http", "https") and address.hostname and address.port != 0:
            return address
    except ValueError:
        pass
    raise Problem(f"{name} is not a web address. Write it like http://127.0.0.1:8080.")
