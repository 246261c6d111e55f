"""Debian's Crossfire server, kept private.

It listens on every interface and can announce itself to the world. So it runs in a network namespace that holds only
loopback, with announcements off, and is reached through one port on this machine's loopback.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from agent.games.crossfire.wire.frames import decode
from agent.games.crossfire.wire.link import FrameLink
from agent.games.crossfire.wire.login import GREETING, counted, creation

TICK_MICROSECONDS = 120_000


class Server:
    def __init__(self, package, port=0):
        """`package` is the folder into which .ci/crossfire.sh has unpacked it."""
        self.folder = Path(tempfile.mkdtemp(prefix="crossfire-"))
        self.port = port
        self.links = []  # of all who have come
        self.maps = set()  # the paths of those added
        self._process = None
        self._password = secrets.token_hex(4)
        # The server will not run as root, and another user may not be let into root's folders.
        self._root = self.folder / "package"
        shutil.copytree(Path(package, "usr"), self._root, copy_function=_link_or_copy, ignore_dangling_symlinks=True)
        shutil.copytree(Path(package, "etc/crossfire"), self.folder / "conf")
        (self.folder / "conf/metaserver2").write_text("metaserver2_notification off\n")
        (self.folder / "conf/dm_file").write_text(f"Keeper:{self._password}:*\n")
        for name in ("tmp", "local", "local/account", "local/players", "local/unique-items", "local/datafiles"):
            (self.folder / name).mkdir()
            (self.folder / name).chmod(0o777 if os.geteuid() == 0 else 0o700)
        self.folder.chmod(0o711)

    @property
    def url(self):
        return f"crossfire://127.0.0.1:{self.port}"

    @property
    def art(self):
        """The file that holds the pictures."""
        return self._root / "share/games/crossfire/crossfire.0"

    def start(self):
        unshare = ["unshare", "--net", *([] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"])]
        command = [self._root / "sbin/crossfire-server", "-data", self._root / "share/games/crossfire"]
        command += ["-conf", self.folder / "conf", "-local", self.folder / "local", "-tmpdir", self.folder / "tmp"]
        command += ["-log", self.folder / "local/log"]
        with socket.create_server(("127.0.0.1", self.port)) as door:
            self.port = door.getsockname()[1]
            inside = [sys.executable, Path(__file__).with_name("namespace.py"), str(door.fileno())]
            self._process = subprocess.Popen(
                [*unshare, *inside, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[door.fileno()],
                start_new_session=True,
            )
        self.pid = int(self._process.stdout.readline() or 0)
        if not self.pid:
            raise OSError("Crossfire's server did not start in a network namespace of its own.")
        return self

    def stop(self):
        if self._process:
            self._process.communicate()
            self._process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def add_map(self, name, rows, legend, entrance=(1, 1)):
        """A walled room, mostly of one row. `legend` gives the objects for each character, as a map file has them."""
        rows = rows.splitlines()
        width, height = len(rows[0]) + 2, len(rows) + 2
        cells = {(x, y): ["woodfloor", "wall_0"] for x in range(width) for y in range(height)}
        for y, row in enumerate(rows, 1):
            cells |= {(x, y): ["woodfloor", *legend.get(mark, ())] for x, mark in enumerate(row, 1)}
        objects = (f"arch {each}\nx {x}\ny {y}\nend\n" for (x, y), stack in cells.items() for each in stack)
        size = f"width {width}\nheight {height}\nenter_x {entrance[0]}\nenter_y {entrance[1]}"
        header = f"arch map\nname {name}\n{size}\nend\n"
        (self._root / "share/games/crossfire/maps" / name).write_text(header + "".join(objects))
        self.maps.add(f"/{name}")
        return f"/{name}"

    def hasten(self, times):
        """Make the world run so many times faster."""
        self.as_keeper(f"server_speed {round(TICK_MICROSECONDS / times)}")

    def keeper(self):
        """A dungeon master, whom nobody sees."""
        keeper = Visitor(self, "Keeper", self._password)
        keeper.types(f"dmhide {self._password}")
        return keeper

    def as_keeper(self, *commands):
        """Log in as a dungeon master, give these commands and leave."""
        with self.keeper() as keeper:
            keeper.types(*commands)


class Visitor:
    """Another player, who types what the test says."""

    def __init__(self, server, name, password="visitor"):
        self.texts = []
        self._link = FrameLink(server.url)
        self._link.open()
        server.links.append(self._link)
        for line in GREETING:
            self._link.send(line)
        account = counted(name) + counted(password)
        if self._ask(f"\0accountnew {account}", "accountplayers", "failure").startswith("failure"):
            self._ask(f"\0accountlogin {account}", "accountplayers")
        stats = dict.fromkeys(("Str", "Dex", "Con", "Int", "Wis", "Pow", "Cha"), 12)
        choices = {"race": "human_player", "class": "warrior_class", **stats}
        self._ask(creation(name, password, choices), "addme_success")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.leave()

    def leave(self):
        self._link.close()

    def _ask(self, line, *answers):
        self._link.send(line)
        while True:
            lines = self._link.receive(1)
            for each in lines:
                self.note(each)
            if answer := next((line for line in lines if line.startswith(answers)), None):
                return answer

    def note(self, line):
        if line.startswith("drawextinfo"):
            self.texts.append(decode(line))

    def types(self, *commands):
        for command in commands:
            self._ask(command, "comc")

    def asks(self, command):
        """The server's answer."""
        start = len(self.texts)
        self.types(command)
        return [text.words for text in self.texts[start:] if text.kind == 10]

    def heard(self):
        """All that players have said to it, or near it."""
        self.types("rest")
        return [text.words for text in self.texts if text.kind == 15]


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
