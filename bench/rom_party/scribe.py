"""Runs the ROM port with a scribe who gives its account of the players. The game's rules are untouched."""

from collections import Counter

from mud import game_loop
from mud.advancement import exp_per_level
from mud.combat import engine
from mud.models.character import character_registry
from rom_calls import serve


class Scribe:
    def __init__(self):
        self._kills, self._deaths = Counter(), Counter()
        self._handle_death, engine._handle_death = engine._handle_death, self._on_death

    def _on_death(self, attacker, victim):
        self._kills[attacker.name] += 1
        self._deaths[victim.name] += 1
        return self._handle_death(attacker, victim)

    def _figures(self, one):
        earned = max(0, one.exp - exp_per_level(one))  # the first kill raises it from 0 to that much
        figures = {"experience": earned, "level": one.level, "coins": 100 * one.gold + one.silver}
        return figures | {"kills": self._kills[one.name], "deaths": self._deaths[one.name], "room": one.room.name}

    def account(self):
        players = {one.name: self._figures(one) for one in character_registry if not one.is_npc and one.room}
        return {"pulses": game_loop._pulse_counter, "players": players}


if __name__ == "__main__":
    serve(Scribe)
