"""The released home folder, and today's program driven as a user's script would drive it."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import httpx2

from tests.live.rig import read_until, started

RELEASED = Path(__file__).parent
DIRECT = {"timeout": 60, "verify": False}  # there is no TLS, and loading certificates would slow each call
GEMINI = "gemini:gemini-3.5-flash-lite"


def released_json(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def restore_home(folder, name="home", url=""):
    """A copy of a released home, whose quota was spent today, and whose server is at `url`."""
    today = datetime.now(ZoneInfo("America/Los_Angeles")).replace(hour=0, minute=0, second=0, microsecond=0)
    midnight = (today + timedelta(days=1)).timestamp()
    home = shutil.copytree(RELEASED / name, folder / name)
    for dump in home.rglob("*.sql"):
        script = re.sub(r'"day_ends":[\d.]+', f'"day_ends":{midnight}', dump.read_text(encoding="utf-8"))
        script = re.sub(r"\w+://SERVER", url, script)
        with closing(sqlite3.connect(dump.with_suffix(".sqlite"))) as db:
            db.executescript(script)
        dump.unlink()
    return home


class Api:
    def __init__(self, url, process):
        self.process = process
        self.log = {}  # of a MUD: all that any state has shown, since each shows only its end
        self.url = f"{url.rstrip('/')}/api"

    def get(self, route):
        answer = httpx2.get(f"{self.url}/{route}", **DIRECT)
        assert answer.is_success, answer.text
        return answer.json()

    def post(self, route, **body):
        answer = httpx2.post(f"{self.url}/{route}", json=body, **DIRECT)
        assert answer.is_success, answer.text
        return answer.json()

    def refusal(self, route, **body):
        answer = httpx2.post(f"{self.url}/{route}", json=body, **DIRECT)
        assert answer.status_code == 422, answer.text
        return answer.json()["error"]

    def state_when(self, condition):
        deadline = time.monotonic() + 60
        while True:
            state = self.get("state")
            self.log |= (state["view"] or {}).get("log", {})
            if condition(state):
                return state
            assert time.monotonic() < deadline, f"{state['status']}, {state['doing']}: {state['orders']}"
            time.sleep(0.05)


@contextmanager
def running(*words, **options):
    """`play` or `replay`, and its API."""
    with started(*words, "--port", 0, "--no-browser", **options) as process:
        yield Api(read_until(process, "Watch at").split()[2], process)


def missing_fields(old, new, path=""):
    """The paths of the released JSON that today's lacks, or where it has another type. A list is known by its head."""
    if old is None or new is None:
        return []
    if isinstance(old, int | float) and isinstance(new, int | float):
        return []
    if type(old) is not type(new):
        return [f"{path} is no {type(old).__name__}"]
    if isinstance(old, list) and old and new:
        return missing_fields(old[0], new[0], f"{path}[0]")
    if not isinstance(old, dict):
        return []
    missing = [f"{path}.{name}" for name in old if name not in new]
    for name in old.keys() & new.keys():
        missing += missing_fields(old[name], new[name], f"{path}.{name}")
    return missing
