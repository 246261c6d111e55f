"""The private Crossfire server in a folder of its own, with maps and a dungeon master for tests."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path

from agent.games.crossfire.wire.frames import decode
from agent.games.crossfire.wire.link import FrameLink
from agent.games.crossfire.wire.login import GREETING, counted, creation
from agent.servers.crossfire.server import DATA, PrivateServer

TICK_MICROSECONDS = 120_000


def copy_package(package, target):
    """The server will not run as root, and another user may not be let into root's folders."""
    for part in ("usr", "etc"):
        shutil.copytree(Path(package, part), target / part, copy_function=_link_or_copy, ignore_dangling_symlinks=True)


class Server(PrivateServer):
    def __init__(self, package, port=0):
        """`package` is the folder into which .ci/crossfire.sh has unpacked it."""
        folder = Path(tempfile.mkdtemp(prefix="crossfire-"))
        copy_package(package, folder / "package")
        super().__init__(folder, port)
        self.links = []  # of all who have come
        self.maps = set()  # the paths of those added
        self._password = secrets.token_hex(4)
        self._data = folder / "package" / DATA
        (folder / "conf/dm_file").write_text(f"Keeper:{self._password}:*\n")

    @property
    def art(self):
        """The file that holds the pictures."""
        return self._data / "crossfire.0"

    def __enter__(self):
        self.start()
        return self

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
        (self._data / "maps" / name).write_text(header + "".join(objects))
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
