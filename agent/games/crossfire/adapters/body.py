"""Health, mana, food and load. The wire shows dark cells, but not whether it is night."""

from agent.core.option import Option
from agent.games.crossfire import fighting
from agent.games.crossfire.world.pictures import stem
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.adapters.body import TileBody
from agent.language.intent import Intent

FULL_LOAD = 0.9  # of the server's limit, which picking up can only come near
KILOGRAM = 1000
POOLS = "mana", "grace"
MOST_SKILLS = 16


class CrossfireBody(TileBody):
    state: CrossfireState

    def vitals(self) -> dict[str, tuple[int, int]]:
        body = self.state.body
        most = int(body["weight_limit"] * FULL_LOAD) // KILOGRAM
        load = {"pack": (min(body.weight // KILOGRAM, most), most)} if most else {}
        pools = {pool: (max(0, min(body[pool], body[f"max_{pool}"])), body[f"max_{pool}"]) for pool in POOLS}
        return super().vitals() | {pool: level for pool, level in pools.items() if level[1] > 1} | load

    def gauge(self, name: str) -> tuple[float, float] | None:
        body = self.state.body
        return (body[name], body[f"max_{name}"]) if name in POOLS else super().gauge(name)

    def career(self) -> str:
        """The wire names no class after creation, but the hero's picture is often called after it."""
        body = self.state.body
        look = stem(self.state.pictures.name(body.face)).rpartition("_")[2]
        profession = next((name for name in body.classes if look.startswith(name)), "")
        who = " ".join(filter(None, (body.title, profession))) or "adventurer"
        if body.god or "praying" in body.skills:
            who += f" who follows {body.god or 'no god'}"
        skills = sorted(body.skills.items(), key=lambda skill: (-skill[1], skill[0]))
        listed = ", ".join(f"{name} {level}" if level > 1 else name for name, level in skills[:MOST_SKILLS])
        career = f"a level {body['level']} {who}, with {body['experience']} experience"
        return f"{career}, skilled in {listed}" if listed else career

    def is_fit(self) -> bool:
        return not fighting.needs_rest(self.state)

    def rest(self, intent: Intent) -> Option:
        return fighting.rest(self.state)
