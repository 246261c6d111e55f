"""Crafter's few, broad aims, and the next steps toward each."""

from collections.abc import Iterator

from agent.core.game import Aim
from agent.core.intent import Intent
from agent.core.option import WAIT, Option, best_first
from agent.games.crafter import garden
from agent.games.crafter.fighting import hunt, trail
from agent.games.crafter.prospecting import Quarry, prospect
from agent.games.crafter.shelter import sleep
from agent.games.crafter.upkeep import HANDY, PRESSING, Upkeep
from agent.games.crafter.wilds import AWAKE_WITHIN, DUSK, EVENING, Wilds
from agent.games.grid.bill import Bill
from agent.games.grid.gathering import gather
from agent.games.grid.moves import go
from agent.games.grid.obtaining import SEARCH, STEP, next_steps

LABELS = {
    "tools": "make pickaxes and swords of wood and stone",
    "garden": "plant a sapling and wall it in",
    "iron": "make an iron pickaxe and sword",
    "diamond": "find and mine a diamond",
    "harvest": "stay near the plant until it is ripe, and eat it",
    "monsters": "defeat a zombie and a skeleton",
    "survival": "stay alive and roam",
}
# Each tier is made at one sitting.
TIERS = {
    "tools": (("wood_pickaxe", "wood_sword"), ("stone_pickaxe", "stone_sword")),
    "iron": (("iron_pickaxe", "iron_sword"),),
}
ALL_TIERS = [tier for tiers in TIERS.values() for tier in tiers]
GARDENING = ("garden", "harvest")
MONSTERS = ("skeleton", "zombie")
FIRST_LOAD = 6  # of wood
FIRST_TABLE_BY = 65  # ticks
FIT = 7  # the health with which to pick a fight
NEAR_THE_PLANT = 24
HANDIEST = HANDY + 2  # the best score of any step but a need
DETOURS = {"wood": 6, "coal": 5, "iron": 9, "diamond": 40}  # steps that something needed later is worth now


class Pursuit:
    def __init__(self, scene: Wilds) -> None:
        self.scene = scene
        self.upkeep = Upkeep(scene)

    def achieved(self, aim: str) -> bool:
        scene = self.scene
        match aim:
            case "tools" | "iron":
                return all(scene.has(item) for tier in TIERS[aim] for item in tier)
            case "garden":
                return not scene.lacks("eat_plant") or bool(scene.plant and not (scene.growing and garden.gaps(scene)))
            case "diamond":
                return not scene.lacks("collect_diamond") or self._barren()
            case "harvest":
                return not scene.lacks("eat_plant")
            case "monsters":
                return not any(scene.lacks(f"defeat_{kind}") for kind in MONSTERS)
        return False

    def _barren(self) -> bool:
        """Some worlds hold no diamond."""
        atlas = self.scene.atlas
        return not self.scene.knows_of("diamond") and atlas.counts.total() == atlas.glyphs.size

    def aims(self) -> list[Aim]:
        scene = self.scene
        scores = {aim: 70.0 - 10 * place for place, aim in enumerate(LABELS)}
        if scene.plant and scene.distance(scene.plant) <= NEAR_THE_PLANT:
            scores["harvest"] = scores["diamond"] + 1
        if scene.night:
            scores["garden"] = scores["diamond"] - 1
        if not scene.plant:
            scores["harvest"] = scores["garden"] - 1
        return [Aim(aim, LABELS[aim], score) for aim, score in scores.items() if not self.achieved(aim)]

    def bill(self, aim: str) -> Bill | None:
        scene = self.scene
        if aim in GARDENING and scene.has_tool:
            return garden.makings(scene) if scene.growing or not scene.plant else None
        if aim == "survival" and scene.has_tool:
            return None
        # Whatever the aim, the humbler tools come first.
        for tier in ALL_TIERS if aim in ("iron", "diamond") else TIERS["tools"]:
            if wanted := [item for item in tier if not scene.has(item)]:
                bill = Bill(scene, wanted[0], 1)
                for item in wanted[1:]:
                    bill.also(item, 1)
                if tier != ALL_TIERS[0]:
                    bill.also("stone", 1)  # to close a shelter
                elif not scene.find("table") and scene.frame.tick < FIRST_TABLE_BY - 20:
                    bill.also("wood", 2)  # for the stone tools, at the same table
                return bill
        return Bill(scene, "diamond", 1) if aim == "diamond" else None

    def steps(self, aim: str) -> Iterator[Option]:
        """Best first. Most of the time a need comes before all else, and the rest is never worked out."""
        scene = self.scene
        needs = list(self.upkeep.steps())
        if scene.you.asleep:
            yield from needs
            return
        hiding = scene.night and not scene.curfew and scene.has_tool
        needs += self._gardening(aim)
        yield from best_first(need for need in needs if need.score > HANDIEST)
        rest = [need for need in needs if need.score <= HANDIEST]
        yield from best_first([*rest, *(() if hiding else self._in_passing()), *self._toward(aim)])

    def _toward(self, aim: str) -> Iterator[Option]:
        scene = self.scene
        if bill := self.bill(aim):
            yield from self._work(bill)
        loaded = not scene.has_tool and scene.has("wood") >= FIRST_LOAD and scene.frame.tick < FIRST_TABLE_BY
        if loaded and aim not in GARDENING:
            yield from self._toward_stone()
        elif aim == "monsters" and scene.you.health >= FIT:
            yield from (hunt(scene, kind).but(score=STEP) for kind in MONSTERS if scene.lacks(f"defeat_{kind}"))
        if aim != "survival" and self._worth_prospecting():
            yield prospect(scene, Quarry("diamond", "stone", leashed=aim == "harvest")).but(score=SEARCH - 1)
        if scene.night or aim != "survival":
            yield sleep(scene, Intent("rest")).but(why="to pass the time", score=SEARCH - 5)
        roam = prospect(scene, Quarry("pasture", "grass", roams=True))
        yield WAIT.but(score=SEARCH - 12) if scene.curfew else roam.but(score=SEARCH - 10)

    def _worth_prospecting(self) -> bool:
        scene = self.scene
        return (scene.lacks("collect_diamond") and not scene.knows_of("diamond")) or scene.lacks("defeat_skeleton")

    def _work(self, bill: Bill) -> Iterator[Option]:
        """Stations are cheap and the hero roams, so none is built before all the makings are in the pack."""
        scene = self.scene
        gathering = any(name in scene.sources for name in bill.short)
        for step in next_steps(scene, bill, self.leads):
            if gathering and step.intent.verb in ("build", "make"):
                yield step.withhold("the makings are not all gathered", "they are")
            elif step.intent.noun == "furnace" and "table" in bill.short:
                yield step.withhold("it goes beside a table", "one is built")
            elif step.intent.verb in ("build", "make") and not gathering:
                yield step.but(score=HANDY + step.score / 100)
            elif step.intent.verb != "explore" or step.score > SEARCH:
                yield step

    def leads(self, bill: Bill) -> Iterator[Option]:
        scene = self.scene
        for item in bill.short:
            terrain = scene.sources.get(item, "")
            if terrain and not (scene.curfew and item in ("wood", "sapling")) and not scene.nearest(terrain):
                quarry = Quarry(item, scene.rules.terrain[terrain].within or terrain)
                yield prospect(scene, quarry).but(score=SEARCH + 1)

    def _toward_stone(self) -> Iterator[Option]:
        """A table beside the rock serves for both tiers of tools."""
        scene = self.scene
        if not (found := scene.nearest("stone")):
            yield prospect(scene, Quarry("stone", "stone")).but(score=HANDIEST)
        elif found[1] > 1 and not scene.find("table"):
            yield go(scene, Intent("go", "stone")).but(score=HANDIEST)

    def _gardening(self, aim: str) -> Iterator[Option]:
        scene, plant = self.scene, self.scene.growing
        if scene.plant and scene.lacks("eat_plant") and not scene.night and scene.distance(scene.plant) <= 12:
            yield from (step.but(score=PRESSING + 1) for step in garden.tend(scene))
        if aim not in GARDENING:
            return
        if not scene.curfew or not garden.gaps(scene):
            # Sown before evening, it grows through the night.
            hurry = PRESSING + 1 if not scene.plant and scene.hour < EVENING - 10 else STEP + 10
            yield from (step.but(score=hurry) for step in garden.tend(scene))
        if plant and scene.distance(plant) > AWAKE_WITHIN:
            yield garden.revisit(scene, plant).but(score=SEARCH + 5)

    def _stock(self) -> dict[str, int]:
        """What the rest of the game will take."""
        scene = self.scene
        tiers = [[item for item in tier if not scene.has(item)] for tier in ALL_TIERS]
        return {
            "wood": min(scene.rules.hero.stack, sum(map(len, tiers)) + 2 * bool(tiers[-1]) + 2 * (not scene.has_tool)),
            "coal": len(tiers[-1]),
            "iron": len(tiers[-1]),
            "diamond": int(scene.lacks("collect_diamond")),
        }

    def _in_passing(self) -> Iterator[Option]:
        scene = self.scene
        for item, count in self._stock().items():
            terrain = scene.sources[item]
            able = scene.has(item) < count and scene.blows(scene.rules.terrain[terrain])
            if able and (found := scene.nearest(terrain)) and found[1] <= DETOURS[item]:
                option = gather(scene, Intent("gather", item, {"count": "1"}))
                yield option.but(why="it is close, and will be needed", score=HANDY - 10 - found[1] / 10)
        for kind in MONSTERS:
            armed = scene.has("stone_sword") and scene.you.health >= FIT and len(scene.all("zombie")) < 2
            if (
                armed
                and (scene.plant or scene.frame.tick > DUSK)
                and scene.lacks(f"defeat_{kind}")
                and (found := trail(scene, kind))
                and found[1] <= 12
            ):
                yield hunt(scene, kind).but(score=HANDY - 8)
