"""Stands between a client and the server, and keeps the score from the frames that pass."""

import re
import select
import socket
import threading
from collections import Counter
from contextlib import suppress

from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.link import split

FIGHTING = re.compile("handed weapons|punching|karate|clawing")
SPELLS = re.compile("evocation|pyromancy|sorcery|summoning|praying")
MISSILES = re.compile("missile")
FIGHT_TICKS = 4  # for which a landed blow counts as a fight
LATELY = 1500  # ticks
UNSCORED = "map2 ", "item2 ", "image2 "  # and slow to decode
HIT = 14, 1
LEVEL = 12


class Score:
    def __init__(self):
        self.ticks = self.level = self.experience = self.deaths = self.logins = 0
        self.earned = Counter()  # by skill; what a death takes away is not subtracted
        self.maps = {}  # the tick at which each was last entered
        self.quests = []  # each step, as it came
        self.texts = Counter()  # kills, sales and purchases
        self.longest_stall = 0  # ticks with neither experience nor a map that has not been entered lately
        self.longest_drought = 0  # ticks with no experience
        self.fight_ticks = self.unanswered = 0
        self.marks = {}  # the summary at every 30 game-minutes
        self._skills, self._experience = {}, {}
        self._moved_on = self._gained = 0
        self._hit = -FIGHT_TICKS
        self._in_flight, self._busy = 0, False

    @property
    def fighting(self):
        return self.earned_by(FIGHTING)

    def earned_by(self, skills):
        return sum(amount for skill, amount in self.earned.items() if skills.search(skill))

    def summary(self):
        combat = {"fighting": self.fighting, "spells": self.earned_by(SPELLS), "missiles": self.earned_by(MISSILES)}
        return {
            "minutes": round(self.ticks / 500),
            **combat,
            "other experience": self.earned.total() - sum(combat.values()),
            "level": self.level,
            "experience now": self.experience,
            "maps": len(self.maps),
            "deaths": self.deaths,
            "longest stall, s": round(self.longest_stall * 0.12),
            "longest without experience, s": round(self.longest_drought * 0.12),
            "fight ticks": self.fight_ticks,
            "unanswered": self.unanswered,
        }

    def sent(self, line):
        if line.startswith("ncom "):
            self._in_flight, self._busy = self._in_flight + 1, True

    def received(self, line):
        if line.startswith(UNSCORED):
            return
        match frames.decode(line):
            case frames.Signal("tick"):
                self._tick()
            case frames.Signal("addme_success"):
                self.logins, self._in_flight = self.logins + 1, 0
            case frames.Quests(quests):
                self.quests += quests
            case frames.Done():
                self._in_flight -= 1
            case frames.Info("skill_info", data):
                self._skills = {int(stat): name for stat, name in re.findall(r"(\d+):(.+)", data.decode())}
            case frames.Stats(values):
                self._stats(values)
            case frames.Text(kind, subkind, words):
                self._hit = self.ticks if (kind, subkind) == HIT else self._hit
                if words == "YOU HAVE DIED.":
                    self.deaths += 1
                for path in re.findall(r" \((/\S+)\) in ", words):
                    self._arrive(path)
                self.texts.update(re.findall(r"^You (killed|receive|paid)", words))

    def _arrive(self, path):
        """Going to and fro between maps is no progress."""
        if self.ticks - self.maps.get(path, -LATELY) >= LATELY:
            self._moved_on = self.ticks
        self.maps[path] = self.ticks

    def _tick(self):
        self.ticks += 1
        if self.ticks - self._hit <= FIGHT_TICKS:
            self.fight_ticks += 1
            if not self._busy:
                self.unanswered += 1
        self._busy = self._in_flight > 0
        self.longest_stall = max(self.longest_stall, self.ticks - max(self._moved_on, self._gained))
        self.longest_drought = max(self.longest_drought, self.ticks - self._gained)
        if self.ticks % 15_000 == 0:
            self.marks[self.ticks] = self.summary()

    def _stats(self, values):
        self.level = values.get(LEVEL, self.level)
        self.experience = values.get(frames.EXPERIENCE, self.experience)
        for stat in values.keys() & self._skills.keys():
            if (gain := values[stat] - self._experience.get(stat, values[stat])) > 0:
                self.earned[self._skills[stat]] += gain
                self._gained = self.ticks
            self._experience[stat] = values[stat]


class Tap:
    """For one client at a time."""

    def __init__(self, server):
        self.score = Score()
        self._server = server
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = f"crossfire://127.0.0.1:{self._door.getsockname()[1]}"
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while True:
            client = self._door.accept()[0]
            with client, suppress(OSError), socket.create_connection(("127.0.0.1", self._server.port)) as server:
                self._relay(client, server)

    def _relay(self, client, server):
        ends = {client: (server, bytearray(), self.score.sent), server: (client, bytearray(), self.score.received)}
        for end in ends:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            for source in select.select(ends, [], [])[0]:
                sink, stream, note = ends[source]
                if not (data := source.recv(65536)):
                    return
                sink.sendall(data)
                stream += data
                for line in split(stream):
                    note(line)
