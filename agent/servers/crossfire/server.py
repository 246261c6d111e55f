"""The server listens on every interface, and can announce itself to the world.

So it runs in a network namespace that holds only loopback, and is reached through one port on this machine's loopback.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.core.locks import locked
from agent.core.text import read_text
from agent.servers.crossfire.package import PROGRAM, isolation, last_words, provide

DEFAULT_PORT = 13327
NOBODY = 65534  # under root, the server runs as this user
DATA = Path("usr/share/games/crossfire")
WRITTEN = ("tmp", "local", "local/account", "local/players", "local/unique-items", "local/datafiles")


class PrivateServer:
    """`folder` holds the unpacked `package`, the settings in `conf`, and the world in `local`."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        self.folder = folder
        self.port = port
        self.pid = 0
        self._process: subprocess.Popen[bytes] | None = None
        folder.chmod(0o711)
        if not (folder / "conf").exists():
            shutil.copytree(folder / "package/etc/crossfire", folder / "conf.part", dirs_exist_ok=True)
            (folder / "conf.part/dm_file").write_text("")
            (folder / "conf.part").replace(folder / "conf")
        (folder / "conf/metaserver2").write_text("metaserver2_notification off\n")
        for name in WRITTEN:
            (folder / name).mkdir(0o700, exist_ok=True)
            if os.geteuid() == 0:
                os.chown(folder / name, NOBODY, NOBODY)

    @property
    def url(self) -> str:
        return f"crossfire://127.0.0.1:{self.port}"

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def log(self) -> Path:
        return self.folder / "local/log"

    def start(self) -> None:
        # Relative, since another user may not be let through the folders above.
        game = [f"package/{PROGRAM}", "-data", f"package/{DATA}", "-conf", "conf", "-local", "local"]
        game += ["-tmpdir", "tmp", "-log", "local/log"]
        self.log.unlink(missing_ok=True)
        errors = self.folder / "errors.txt"
        with self._door() as door, errors.open("wb") as output:
            self.port = door.getsockname()[1]
            inside = [sys.executable, "-I", str(Path(__file__).with_name("namespace.py")), str(door.fileno())]
            self._process = subprocess.Popen(
                [*isolation(), *inside, *game],
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                pass_fds=[door.fileno()],
                start_new_session=True,  # Ctrl-C is for us, since the game must outlive the hero
            )
        assert self._process.stdout
        self.pid = int(self._process.stdout.readline() or 0)
        if not self.pid:
            self.stop()
            why = last_words(errors.read_text(errors="replace"))
            remedy = "Run `sudo apt-get install libcurl3-gnutls`." if "libcurl" in why else f"See {self.log}."
            raise Problem(f"Crossfire's server did not start: {why}. {remedy}")

    def _door(self) -> socket.socket:
        try:
            return socket.create_server(("127.0.0.1", self.port))
        except OSError as error:
            cause = str(error.strerror).partition(" (while")[0]
            raise Problem(f"Cannot listen on port {self.port}: {cause}. Choose another --port (0 picks one).") from None

    def stop(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None


class KeptServer(PrivateServer):
    """One whose world outlasts it. Its URL names that world, by which a hero knows it again on another port."""

    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(folder, port)
        self.password = _made_once(folder / "password.txt")  # of the heroes that `play` makes here
        self._world = _made_once(folder / "local/world.txt")

    @property
    def url(self) -> str:
        return f"{super().url}/{self._world}"


def _made_once(path: Path) -> str:
    if not path.exists():
        write_whole(path, f"{secrets.token_hex(8)}\n", private=True)
    return read_text(path).strip()


@contextmanager
def kept_server(home: Path, port: int, tell: Callable[[str], None]) -> Iterator[KeptServer]:
    isolation()  # before anything is fetched
    folder = home / "crossfire"
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(folder, wait=0.5))
            provide(folder / "package", tell)
            server = KeptServer(folder, port)
            server.start()
        except TimeoutError:
            raise Problem(
                f"The Crossfire in {folder} is running already. Join it by its URL, or choose another --home."
            ) from None
        except OSError as error:
            raise Problem(f"Cannot use {folder}: {why_unwritten(error, 'Choose another --home.')}") from None
        stack.callback(server.stop)
        yield server
