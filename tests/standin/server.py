"""The stand-in's HTTP side, and the ways in which a test can make it misbehave."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standin.asked import Asked, Refused, best_ranked
from tests.standin.chat import Azure, Completions, JsonModeOnly, Ollama
from tests.standin.compatible import Anthropic, Groq, OllamaCloud
from tests.standin.gemini import Interactions
from tests.standin.quota import Quota

KEY = "stand-in-key-0123456789"
OTHER_KEY = "stand-in-key-of-another-project"
INSTALLED = ("llama3.2:latest", "qwen3:4b")  # in its Ollama


class StandIn:
    """`choose(asked)` gives an object, a list of Calls, or raw text. A limit is a number, or numbers by model id.

    `clock` stamps requests and runs the limits. `delay`, `hang` and `drip` are in real seconds.
    """

    def __init__(
        self,
        choose=best_ranked,
        delay=0.0,
        rpm=None,
        rpd=None,
        max_depth=None,
        clock=time.time,
        *,
        tpm=None,
        port=0,
        tls=None,
    ):
        self.choose, self.delay, self.clock = choose, delay, clock
        self.requests = []
        self.interactions = Interactions(max_depth)
        self.groq = Groq()
        self.barred = ""  # "region" or "credit": each service then refuses in its own words
        self._apis = {
            "/v1/interactions": self.interactions,
            "/v1beta/interactions": self.interactions,
            "/v1/chat/completions": Completions(),
            "/ollama/v1/chat/completions": Ollama(),
            "/ollama-cloud/v1/chat/completions": OllamaCloud(),
            "/groq/v1/chat/completions": self.groq,
            "/anthropic/v1/chat/completions": Anthropic(),
            "/json-mode/v1/chat/completions": JsonModeOnly(),
            "/openai/deployments/example/chat/completions": Azure(),
        }
        self._quota = Quota(rpm, rpd, tpm)
        self._script, self._drips = deque(), deque()
        self._hang = None
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._failures = []
        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self._server.standin = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        self.env = {
            "GEMINI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": self.url,
            "OPENAI_API_KEY": KEY,
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OLLAMA_HOST": f"{self.url}/ollama",
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.release()
        self._server.shutdown()
        self._server.server_close()
        if self._failures:  # or a bug in a test's `choose` would pass for a busy model
            raise self._failures[0]

    def script(self, *canned):
        """Queue raw replies: {"status": 429, "headers": {...}, "body": JSON or bytes}. One with no body hangs up."""
        self._script.extend(canned)

    def hang(self, seconds, when=lambda asked: True):
        """From the first request that fits, hold all that fit until `seconds` have passed or `release` is called."""
        self.release()
        self._hang = Hang(seconds, when)

    def release(self):
        if self._hang:
            self._hang.over.set()

    def drip(self, seconds):
        """Send the next reply's body a byte at a time, this far apart."""
        self._drips.append(seconds)

    def serve(self, path, headers, body):
        asked = Asked(body, headers, path, self.clock())
        with self._lock:
            canned = self._admit(asked)
            self.requests.append(asked)
            number = len(self.requests)
        if self._hang:
            self._hang.hold(asked)
        if canned is None:
            self._closing.wait(self.delay)
            canned = self._answer(asked, number)
        asked.status = canned.get("status", 200)
        return canned

    def _api(self, asked):
        if api := self._apis.get(asked.path.partition("?")[0]):
            return api
        raise Refused(404, "not_found", "No such path.")

    def _admit(self, asked):
        """A scripted reply or a refusal; None if the request is to be answered."""
        scripted = self._script.popleft() if self._script else None
        try:
            api = self._api(asked)
            try:
                api.read(asked)
            except (KeyError, TypeError, AttributeError) as error:
                raise Refused(400, "invalid_request", f"Malformed request: {error!r}") from None
            api.check_key(asked, (KEY, OTHER_KEY))
            if self.barred:
                raise Refused(*api.bars[self.barred])
            self._quota.admit(asked)
        except Refused as refused:
            return scripted or refused.canned
        return scripted

    def _answer(self, asked, number):
        try:
            return {"body": self._api(asked).write(asked, self.choose(asked), number)}
        except Refused as refused:
            return refused.canned
        except Exception as error:
            self._failures.append(error)
            return Refused(500, "api_error", repr(error)).canned

    def send(self, payload, write):
        if not self._drips:
            write(payload)
            return
        pause = self._drips.popleft()
        for byte in payload:
            write(bytes([byte]))
            if self._closing.wait(pause):
                return


class Hang:
    def __init__(self, seconds, when):
        self.seconds, self.when = seconds, when
        self.ends = None
        self.over = threading.Event()

    def hold(self, asked):
        if self.when(asked):
            self.ends = self.ends or time.monotonic() + self.seconds
            self.over.wait(max(0, self.ends - time.monotonic()))


class Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.path != "/ollama/api/tags":
            self.send_error(404)
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"models": [{"name": name, "model": name} for name in INSTALLED]}).encode())

    def do_POST(self):
        standin = self.server.standin
        try:
            body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))))
        except ValueError:
            body = {}
        canned = standin.serve(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        if "body" not in canned:
            return
        payload = canned["body"] if isinstance(canned["body"], bytes) else json.dumps(canned["body"]).encode()
        headers = {"content-type": "application/json", "content-length": len(payload), **canned.get("headers", {})}
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(canned.get("status", 200))
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            standin.send(payload, self.wfile.write)

    def log_message(self, *_):
        pass
