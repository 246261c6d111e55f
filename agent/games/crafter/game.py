"""Crafter behind the Game interface."""

from collections.abc import Iterator, Mapping
from typing import Any

from agent.core.game import Aim, key
from agent.core.intent import Intent, Noun, Verb
from agent.core.option import Option
from agent.core.relations import STEPS, shifted
from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.crafter import fighting, garden, shelter, upkeep
from agent.games.crafter.aims import Pursuit
from agent.games.crafter.alertness import watchful
from agent.games.crafter.wilds import DAWN, Wilds
from agent.games.grid import gathering, making, news
from agent.games.grid.bill import Bill
from agent.games.grid.frames import Report
from agent.games.grid.game import Deed, GridGame
from agent.games.grid.words import Table, nouns_of, verbs_of

VERBS: Table = {
    "drink": ("Go to water and drink.", "place", "", True),
    "eat": ("Hunt a cow, or pick the ripe plant.", "creature structure", "", True),
    "shelter": ("Dig in and close the gap.", "", "", True),
    "rest": ("Sleep in a closed shelter.", "", "", True),
}
ALIASES = {
    "table": ("bench", "workbench"),
    "wall": ("block", "stone"),
    "plant": ("sapling",),
    **{f"wood_{tool}": (f"wooden {tool}",) for tool in ("pickaxe", "sword")},
}
ASIDE = 5  # the score of what does not serve the aim


class CrafterGame(GridGame):
    name = "crafter"
    scenery = Wilds
    scene: Wilds

    def arrive(self) -> None:
        self.pursuit = Pursuit(self.scene)

    def retell(self, report: Report) -> Iterator[Event]:
        """Every blow of a pickaxe gains something, which would drown the news."""
        return (event for event in news.retell(self.scene, report) if report.how != "gather")

    # The menu

    def aims(self) -> list[Aim]:
        return self.pursuit.aims()

    def achieved(self) -> bool:
        return self.pursuit.achieved(self.aim)

    def bill(self) -> Bill | None:
        return self.pursuit.bill(self.aim)

    def leads(self, bill: Bill) -> Iterator[Option]:
        return self.pursuit.leads(bill)

    def steps(self) -> Iterator[Option]:
        return (watchful(self.pursuit.upkeep, step) for step in self.pursuit.steps(self.aim))

    def options(self) -> list[Option]:
        scene = self.scene
        asides = [
            upkeep.drink(scene, Intent("drink")),
            shelter.shelter(scene, Intent("shelter")),
            shelter.sleep(scene, Intent("rest")),
            *(fighting.hunt(scene, kind) for kind in self.rules.creatures if kind == "cow" or scene.all(kind)),
            *(gathering.gather(scene, Intent("gather", item)) for item in scene.sources),
        ]
        offered = [] if scene.you.asleep else [aside.but(score=ASIDE, serves=False) for aside in asides]
        return [*self.steps(), *(watchful(self.pursuit.upkeep, aside) for aside in offered)]

    def reflexes(self) -> list[Option]:
        return [*fighting.reflexes(self.scene), *upkeep.reflexes(self.scene)]

    def presses(self) -> list[Option]:
        """The game's own actions, but for a step into lava and what there are no makings for."""
        scene = self.scene
        grounds = {point: scene.atlas.terrain(shifted(scene.at, step)) for point, step in STEPS.items()}
        keys = [key(point, 1) for point, ground in grounds.items() if ground and not ground.deadly]
        for name, recipe in self.rules.recipes.items():
            if not making.lacking(scene, recipe):
                keys.append(key(f"{'build' if name in self.rules.structures else 'craft'} {name}"))
        return [*keys, key("gather", 2), key("sleep"), key("wait", 3)]

    # Orders

    def verbs(self) -> list[Verb]:
        return verbs_of(VERBS)

    def nouns(self) -> list[Noun]:
        return nouns_of(self.scene, ALIASES)

    def deeds(self) -> dict[str, Deed]:
        return super().deeds() | {
            "drink": lambda scene, intent: upkeep.sated(scene, "drink"),
            "eat": lambda scene, intent: garden.eat(scene) if intent.noun == "plant" else upkeep.sated(scene, "food"),
            "shelter": shelter.shelter,
            "rest": shelter.sleep,
        }

    # Showing

    def vitals(self) -> dict[str, tuple[int, int]]:
        you, most = self.scene.you, self.rules.hero.stack
        return super().vitals() | {"drink": (you.drink, most), "energy": (you.energy, most)}

    def situation(self) -> str:
        scene = self.scene
        place = "asleep" if scene.you.asleep else "in a closed shelter" if scene.sealed else "awake and unsheltered"
        hour = f"Dawn is {max(0, DAWN - scene.hour)}" if scene.night else f"Dusk is {scene.dusk - scene.hour}"
        lacking = ", ".join(spoken(name) for name in self.rules.milestones if scene.lacks(name)) or "nothing"
        return f"You are {place}. {hour} ticks away. Not yet achieved: {lacking}."

    def view(self) -> Mapping[str, Any]:
        return {**super().view(), "art": "crafter", "daylight": self.scene.frame.daylight}
