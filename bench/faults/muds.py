"""The two kinds of MUD link, against their stand-in servers."""

from agent.core.messages import Control, Order
from agent.games.mud.wire import presence
from bench.faults.grounds import Dialled
from tests.faults.wire import no_lag
from tests.mud import diku, pawns
from tests.mud.rig import SECRETS

# A guest leaves a server that keeps killing it or has nothing left to do. Here it must stay.
STAYING = "[limits]\npace = 0.11\nquiet = 0.05\npatience = 0.5\nstall = 0\ndeaths = 10000\n"


class Mud(Dialled):
    def dial(self, scheme, port):
        self.patch.setattr(presence, "BRIEF_STAY", 0.0)
        profile = self.home / "staying.toml"
        profile.write_text(STAYING)
        self.play(f"{scheme}://127.0.0.1:{self.lay(port)}", SECRETS, profile=str(profile))
        self.set_rules()

    def wait_for(self, condition):
        """These servers speak only when spoken to."""

        def prodded():
            if (
                self.board.state.status == "playing"
                and not self.board.inbox
                and not self.bot.controller.orders.queue.waiting
            ):
                self.board.post(Order(commands=("look",)))
            return condition()

        super().wait_for(prodded)

    def provoke_a_call(self):
        """The model is not asked while an order is waiting, so there is no prodding."""
        self.wait_for = super().wait_for
        super().provoke_a_call()
        del self.wait_for

    def lag(self, up, down, commands):
        """Orders that are taken and refused in turn, so that an outcome which is pinned on its neighbour shows."""
        self.board.post(Control("manual")).result(30)
        assert self.outcome("look") == "done"
        self.wire.lag_up, self.wire.lag_down = up, down
        self.check_in_step()
        self.wire.lag_up = self.wire.lag_down = no_lag
        self.check_in_step()
        self.board.post(Control("resume")).result(30)

    def check_in_step(self):
        way, origin, heard = self.way_on(), self.server.room, len(self.server.heard)
        assert [self.outcome(command) for command in (way, "dance", "look")] == ["done", "failed", "done"]
        assert self.server.room != origin and self.server.heard[heard:].count(way) == 1
        assert self.is_where_it_thinks()

    def outcome(self, command):
        number = self.board.post(Order(commands=(command,))).result(30).order

        def ended():
            cards = [card for card in self.board.state.orders if card["id"] == number]
            return [card["status"] for card in cards if card["status"] in ("done", "failed")]

        super().wait_for(ended)
        return ended()[0]

    def recover(self):
        shown, rooms = self.bot.game.state.location.shown, len(self.bot.game.state.places)
        self.wait_for(lambda: self.board.state.status == "playing" and self.bot.game.state.location.shown > shown + 1)
        super().recover()
        assert len(self.bot.game.state.places) >= rooms


class Telnet(Mud):
    def __init__(self, *given):
        super().__init__(*given)
        self.server = diku.Diku()
        self.server.rooms["cave"] = ("A Cave", "It is lit.", {"east": "yard"})  # so that a look always shows a room
        self.dial("telnet", self.enter_context(diku.served(self.server)))

    def way_on(self):
        return next(iter(self.server.rooms[self.server.room][2]))

    def is_where_it_thinks(self):
        return self.bot.game.state.room.name == self.server.rooms[self.server.room][0]

    def fault_server_restarted(self):
        self.server.room = "hall"
        self.fault_dropped_mid_line()

    def fault_death(self):
        self.server.room = "hall"
        self.server.out.append("You are dead!  Sorry...")


class DarkPawns(Mud):
    def __init__(self, *given):
        super().__init__(*given)
        self.server = pawns.Pawns(later=True, round_seconds=0.2)
        self.dial("ws", int(self.enter_context(pawns.served(self.server)).rpartition(":")[2]))

    def recover(self):
        super().recover()
        assert not self.server.crashed

    def way_on(self):
        """A hero in a fight could not walk, nor one who is tired."""
        server = self.server
        server.foe, server.moves = "", 100
        if server.room in (pawns.LIMBO, pawns.CELLAR):
            server.room = pawns.TEMPLE
            self.outcome("look")
        return next(way for way, room in server.rooms[server.room].items() if room not in (None, pawns.CELLAR))

    def is_where_it_thinks(self):
        return self.bot.game.state.here == str(self.server.room)

    def fault_dropped_mid_fight(self):
        self.server.foe, self.server.foe_health, self.server.blow = "the hybrid warg", 20, 1
        self.fault_dropped_mid_line()

    def fault_death(self):
        self.server.kill()

    def fault_limbo(self):
        self.server.banish()
