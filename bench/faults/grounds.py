"""For each kind of link, a live bot with a stand-in model, and the faults that can befall it."""

import socket
import time
from contextlib import ExitStack, closing
from random import Random

from agent.core.messages import Order
from agent.servers.catalog import new_world
from agent.session import live, reader
from tests.faults.wire import Wire, no_lag
from tests.live.rig import Served, playing, until
from tests.realm_client.rig import GEMINI
from tests.realm_server.stage import Stage
from tests.standin import StandIn

ENDS = ("done", "failed")
LIES = [b"", b"<html>", b'{"status": "completed"}', b"[]", b'{"steps": [{"type": "model_output", "content": 7}]}']


class Skewed:
    """The `time` module of a machine that can be put to sleep."""

    slept = 0.0

    def __getattr__(self, name):
        return getattr(time, name)

    def time(self):
        return time.time() + self.slept


class Ground(ExitStack):
    """A fault is a method whose name begins with `fault_`. `recover` waits until the hero plays again."""

    def __init__(self, home, rng, patch):
        super().__init__()
        self.home, self.rng, self.patch = home, rng, patch
        self.clock = Skewed()
        for module in (live, reader):
            patch.setattr(module, "time", self.clock)
        patch.setattr(reader, "STEADY_AFTER", 0.0)  # or faults in quick succession would be waited out for 30 s
        self.standin = self.enter_context(StandIn())
        limits = f'version = 1\n[models."{GEMINI}"]\nrequests_per_day = inf\ntokens_per_minute = inf\n'
        (home / "limits.toml").write_text(limits)

    def play(self, url, env=(), **settings):
        env = self.standin.env | dict(env)
        self.session = self.enter_context(playing(url, self.home, model=[GEMINI], env=env, interval=0.2, **settings))
        self.board, self.bot = self.session.board, self.session.bot
        self.bot.models[0].deadline = 1.0

    @classmethod
    def faults(cls):
        return sorted(name.removeprefix("fault_") for name in dir(cls) if name.startswith("fault_"))

    def wait_for(self, condition):
        until(lambda: condition() or self.session.stopping.is_set(), 90)
        if self.session.stopping.is_set():
            self.close()  # which raises the cause
            raise AssertionError(f"the run ended: {self.bot.game.over}")

    def recover(self):
        commands = self.bot.controller.tally.commands
        self.wait_for(
            lambda: self.board.state.status == "playing" and self.bot.controller.tally.commands >= commands + 2
        )

    def provoke_a_call(self):
        asked = len(self.standin.requests)

        def called():
            # Past the back-off that the last fault earned. No login could finish while time ran so fast.
            self.clock.slept += 30 * self.bot.game.present
            self.bot.mind.planner.triggers.pending = "a fault is due"
            time.sleep(0.15)  # each leap lets a command go, and a server's rate limit runs on real time
            return len(self.standin.requests) > asked

        self.wait_for(called)

    def fault_model_hangs(self):
        self.standin.hang(3)
        self.provoke_a_call()
        self.recover()
        self.standin.release()

    def fault_model_drips(self):
        self.standin.drip(0.01)
        self.provoke_a_call()

    def fault_model_lies(self):
        self.standin.script({"status": self.rng.choice([200, 200, 500]), "body": self.rng.choice(LIES)})
        self.provoke_a_call()

    def fault_sleep_and_wake(self):
        self.clock.slept += self.rng.choice([600, 8 * 3600, 3 * 86_400])

    def fault_full_disk(self):
        store = self.session.store
        with store._disk_lock:
            store._db.execute("PRAGMA query_only = ON")
        self.recover()
        store.write()
        with store._disk_lock:
            store._db.execute("PRAGMA query_only = OFF")


class Dialled(Ground):
    """The bot dials a server, through a wire."""

    long_lag = 1.5  # seconds: longer than the client waits for an answer as a rule

    def lay(self, port):
        self.wire = self.enter_context(closing(Wire(port)))
        return self.wire.port

    def set_rules(self):
        assert self.board.post(Order("never fight")).result(30).accepted

    def recover(self):
        super().recover()
        assert self.bot.game.standing_rules

    def spoil(self, how, until_cut=True):
        connections, self.wire.spoil = self.wire.connections, how
        self.wait_for(lambda: self.wire.connections > connections or not (until_cut or self.wire.spoil))

    def check_in_step(self):
        """Assert the quality of play after a lag: no needless refusals, and each outcome on its own deed."""

    def lag(self, up, down, commands):
        """Hold bytes by these two, until so many more commands have got through."""
        last = self.wire.passed_up + commands
        self.wire.lag_up, self.wire.lag_down = up, down
        self.wait_for(lambda: self.wire.passed_up >= last)
        self.wire.lag_up = self.wire.lag_down = no_lag
        self.recover()
        self.check_in_step()

    def fault_command_held(self):
        lags = iter([self.long_lag])
        self.lag(lambda: next(lags, 0), no_lag, commands=2)

    def fault_answer_held(self):
        lags = iter([self.long_lag])
        self.lag(no_lag, lambda: next(lags, 0), commands=2)

    def fault_jitter(self):
        jitter = Random(self.rng.random())  # the wire's thread draws from it, and must not disturb the seeded order

        def lag():
            return jitter.uniform(0, self.long_lag / 3)

        self.lag(lag, lag, commands=6)

    def fault_dropped_mid_line(self):
        def cut(data):
            yield data[: self.rng.randrange(len(data))]
            raise ConnectionError

        self.spoil(cut)

    def fault_silent_but_open(self):
        silence, self.bot.game.silence = self.bot.game.silence, 0.3
        self.spoil(lambda data: ())
        self.bot.game.silence = silence

    def fault_reply_after_reconnection(self):
        self.standin.hang(30)
        self.provoke_a_call()
        self.fault_dropped_mid_line()
        self.standin.release()

    def fault_flood(self):
        held, end = [], time.monotonic() + 0.5

        def dam(data):
            held.append(data)
            if time.monotonic() > end:
                self.wire.spoil = None
                yield b"".join(held)

        self.spoil(dam, until_cut=False)

    def fault_noise(self):
        def noisy(data):
            self.wire.spoil = None
            yield self.rng.randbytes(self.rng.choice([10, 1000, 300_000])).replace(b"\xff", b"") + b"\n"
            yield data

        self.spoil(noisy, until_cut=False)


class Realm(Dialled):
    long_lag = 0.3  # 30 ticks

    def __init__(self, *given):
        super().__init__(*given)
        self.server = Served(new_world("realm", self.rng.randrange(10**6)), 0.01)
        self.callback(lambda: self.server.close())
        self.play(f"tcp://127.0.0.1:{self.lay(self.server.port)}")
        self.set_rules()

    def lag(self, up, down, commands):
        """The server's own account: a hero that is in step never has a second action waiting there."""
        world, self.backlog = self.server.world, []
        tick = world.tick

        def counted_tick():
            self.backlog += [len(player.queue) for player in world.seats.values()]
            return tick()

        world.tick = counted_tick
        super().lag(up, down, commands)
        del world.tick

    def check_in_step(self):
        """Refused and harmless commands take turns, so an outcome that is pinned on its neighbour shows."""
        for _ in range(2):
            assert (self.outcome("dance"), self.outcome("wait")) == ("failed", "done")
        assert max(self.backlog) == 1

    def outcome(self, command):
        number = self.board.post(Order(commands=(command,))).result(30).order

        def ended():
            return [
                card["status"] for card in self.board.state.orders if card["id"] == number and card["status"] in ENDS
            ]

        self.wait_for(ended)
        return ended()[0]

    def restart(self, change):
        """The world is touched only while its server is down."""
        connections = self.wire.connections
        self.server.close()
        self.server = Served(change(self.server.world) or self.server.world, 0.01)
        self.wire.server_port = self.server.port
        self.wait_for(lambda: self.wire.connections > connections)

    def known(self):
        return self.bot.game.state.map.counts.total()

    def fault_server_restarted(self):
        known = self.known()
        self.restart(lambda world: None)
        self.recover()
        assert self.known() >= known

    def fault_new_world(self):
        world = new_world("realm", self.rng.randrange(10**6))
        self.restart(lambda old: world)
        self.wait_for(lambda: self.bot.game.state.memory.world.endswith(world.world_id))
        self.recover()
        tiles = self.bot.game.state.map
        assert not ((tiles.glyphs == ord("~")) & (ord("~") != world.terrain.T)).any()

    def fault_dropped_mid_fight(self):
        def ambush(world):
            x, y = world.characters["ada"].at
            free = [
                cell
                for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
                if self.bot.game.state.map.walkable(cell)
            ]
            for cell in free[:1]:
                Stage(realm=world).goblin(cell)

        self.restart(ambush)
        self.recover()
        self.fault_dropped_mid_line()

    def fault_death(self):
        def starve(world):
            hero = world.characters["ada"]
            hero.health, hero.food = 1, 0
            hero.items.pop("berries", None), hero.items.pop("bread", None)

        deaths, began = self.bot.controller.tally.causes_of_death.total(), self.bot.game.tick
        self.restart(starve)
        self.wait_for(
            lambda: self.bot.controller.tally.causes_of_death.total() > deaths or self.bot.game.tick > began + 150
        )


class Tangram(Ground):
    """The game dials the bot."""

    def __init__(self, *given):
        super().__init__(*given)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.game = None
        self.callback(lambda: self.game.close())
        self.play(f"tangram://127.0.0.1:{self.port}", wait=False)
        self.bot.mind.planner.patience = 1.5
        self.redial()

    def redial(self):
        from tests.tangram.table import Caller

        if self.game:
            self.game.close()
        self.game = Caller(self.port)
        until(lambda: self.game.hear()["type"] == "finish")

    def table(self):
        from tests.tangram.table import Table

        return Table(Blue=(complex(self.rng.uniform(25, 75), self.rng.uniform(25, 75)), 90))

    def recover(self):
        table = self.table()
        self.game.turn(table)
        assert table.legal()

    def provoke_a_call(self):
        self.clock.slept += 3600
        self.recover()

    def fault_dropped_mid_move(self):
        self.game.send(self.table().frame("playRequest"))
        self.redial()

    def fault_noise(self):
        self.game.send(self.rng.choice(["{", "[]", '{"type": "playRequest", "state": 3}', "\0"]))
        until(lambda: self.game.hear()["type"] == "finish")

    def lagging_turn(self, lag):
        """One piece is laid, at the first try and where there is room."""
        table, send = self.table(), self.game.send
        self.game.send = lambda frame: (time.sleep(lag()), send(frame))
        plays = self.game.turn(table)
        self.game.send = send
        assert len(plays) == 1 and table.legal()

    def fault_answer_held(self):
        self.lagging_turn(lambda: 1.0)

    def fault_jitter(self):
        for _ in range(3):
            self.lagging_turn(lambda: self.rng.uniform(0, 0.3))

    def fault_answer_after_the_turn(self):
        """Feedback that comes when the hero has given up on it is not taken for that of its next move."""
        table = self.table()
        before = table.poses
        self.game.send(table.frame("playRequest"))
        play = until(lambda: (frame := self.game.hear())["type"] == "play" and frame)
        self.clock.slept += 10
        until(lambda: self.game.hear()["type"] == "finish")
        table.play(play, before)
        self.game.send(table.frame("playFeedback"))
        self.lagging_turn(lambda: 0)
