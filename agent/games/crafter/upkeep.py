"""Staying alive whatever the aim: drink, food, sleep and cover, each seen to before it is an emergency."""

from collections.abc import Iterator

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crafter.fighting import hunt, trail
from agent.games.crafter.garden import eat
from agent.games.crafter.prospecting import Quarry, prospect
from agent.games.crafter.shelter import shelter, sleep
from agent.games.crafter.wilds import DAWN, EVENING, FRAIL, TICKS_A_POINT, TOO_LOW_AT_DUSK, Wilds
from agent.games.grid.gathering import gather
from agent.games.grid.moves import toward, travel

# Scores. All are above those of an aim's own steps.
ASLEEP, URGENT, HIDING, PRESSING, COVER, RESTING, HANDY = 200, 150, 140, 130, 120, 110, 90
IDLE = 17  # below any search
FURTHEST = {"drink": 55, "food": 30}  # steps that a search is reckoned to take
# By the vital's level, the steps that a source is worth in passing.
DETOURS = {"drink": (12, 12, 10, 8, 6, 4, 2, 1, -1), "food": (20, 20, 18, 16, 14, 10, 7, -1)}
MARGIN = 45  # ticks
SAVED_ASLEEP = 5
LAST_CALL = 25  # ticks before dusk at which to stock up for the night
RESOLVE = 12  # steps by which another errand must be better than the one under way
FULL = {"drink": 9, "food": 8}
HURT, HEALED = 5, 8
LAST = 2  # the level at which a vital comes before an order
UNATTENDED = 20  # ticks since the last step toward an aim
LONGEST_ERRAND = 30  # steps
SPARE_STONE = 5  # to close a gap or bridge a lake


def _drink(scene: Wilds) -> Skill:
    if not (found := scene.nearest("water")):
        return Outcome(End.NO_PATH, "no water is within reach")
    outcome = yield from travel(scene, found[0], beside=True)
    for _ in range(scene.rules.hero.stack + 1):
        if not outcome or (scene.you.drink >= FULL["drink"] and not scene.lacks("collect_drink")):
            return outcome
        outcome = yield from toward(scene, "gather", found[0])
    return DONE


def drink(scene: Wilds, intent: Intent) -> Option:
    if found := scene.nearest("water"):
        return Option("drink", "drink your fill", intent, lambda: _drink(scene), scene.where(found[0]), restful=True)
    return prospect(scene, Quarry("water", "water"), lambda: scene.nearest("water"))


def sated(scene: Wilds, vital: str) -> Option:
    """A whole errand, for when nobody chooses step by step: the search, and then the drink or the meal."""
    intent = Intent("drink" if vital == "drink" else "eat")

    def skill() -> Skill:
        slain = scene.slain
        for _ in range(LONGEST_ERRAND):
            option, tick = drink(scene, intent) if vital == "drink" else hunt(scene, "cow"), scene.frame.tick
            outcome = yield from option.skill()
            if (outcome and option.id == "drink") or (
                vital == "food" and slain < scene.slain and scene.you.food > LAST
            ):
                return DONE
            if scene.frame.tick == tick:
                break
        return Outcome(End.NO_PATH, f"no {vital} was found")

    return Option(f"seek_{vital}", f"find {vital}", intent, skill, restful=True)


def reflexes(scene: Wilds) -> Iterator[Option]:
    """Under an aim, `Upkeep` acts long before this. Under orders, nothing else would."""
    if scene.frame.tick - scene.vetted_at > UNATTENDED and not scene.you.asleep:
        yield from (sated(scene, vital).but(score=-1) for vital in FULL if getattr(scene.you, vital) <= LAST)


class Upkeep:
    """A need, once felt, lasts until it is met. Otherwise the hero would dither at its threshold."""

    def __init__(self, scene: Wilds) -> None:
        self.scene = scene
        self._wanted: dict[str, int] = {}  # the level that each vital is to reach
        self._urgent: dict[str, bool] = {}
        self._resolved = self._wanted, self._urgent

    def resolve(self) -> None:
        """Keep what was last felt. Only a step that is begun does this, so that a look at the menu changes nothing."""
        self._resolved = self._wanted, self._urgent

    def _feel(self, vital: str, lacking: bool, enough: int) -> bool:
        if lacking:
            self._wanted.setdefault(vital, enough)
        return vital in self._wanted

    def _provide(self, vital: str, source: tuple[object, int] | None, option: Option) -> Iterator[Option]:
        scene, walk = self.scene, min(source[1], FURTHEST[vital]) if source else FURTHEST[vital]
        level = getattr(scene.you, vital)
        lasts, why = level * TICKS_A_POINT[vital], f"your {vital} is at {level}"
        must_last = walk + MARGIN
        if scene.hour + walk + LAST_CALL > scene.dusk:
            must_last = max(must_last, DAWN - scene.hour - walk - SAVED_ASLEEP)
        enough = FULL[vital] if vital == "drink" else min(FULL[vital], level + 3)
        if self._feel(vital, level < FULL[vital] - 1 and lasts < must_last, enough):
            last_chance = scene.hour >= EVENING - 15 and level <= TOO_LOW_AT_DUSK[vital] and scene.you.health >= FRAIL
            self._urgent[vital] = self._urgent.get(vital) or lasts < walk + TICKS_A_POINT[vital] // 2
            score = URGENT if self._urgent[vital] or (last_chance and not scene.curfew) else PRESSING
            effort = walk + lasts / 3 - RESOLVE * (option.id == scene.did)
            just_there = source and walk <= 8 and scene.hour < scene.dusk + 25 and scene.you.health > HURT + 1
            if not scene.night or (scene.curfew and source) or scene.desperate(vital) or just_there:
                yield option.but(why=why, score=score - effort / 40)
        if not scene.night and level < FULL[vital] - 1:
            yield option.but(why=why, score=IDLE - level / 10)
        sipping = vital == "drink" and source and source[0] == scene.faced
        if source and (sipping or source[1] <= DETOURS[vital][level]) and (scene.curfew or not scene.night):
            yield option.but(why=why, score=HANDY + 5)

    def _meal(self) -> tuple[tuple[object, int] | None, Option]:
        scene, cow = self.scene, trail(self.scene, "cow")
        plant = scene.plant if scene.ripe and not scene.curfew else None
        if plant and scene.distance(plant) < (cow[1] + RESOLVE if cow else FURTHEST["food"]):
            return (plant.at, scene.distance(plant)), eat(scene)
        return cow, hunt(scene, "cow")

    def steps(self) -> Iterator[Option]:
        scene, you = self.scene, self.scene.you
        wanted, urgent = self._resolved
        self._wanted = {vital: level for vital, level in wanted.items() if getattr(you, vital) < level}
        self._urgent = {vital: True for vital in self._wanted if urgent.get(vital)}
        if you.asleep:
            yield sleep(scene, Intent("rest")).but(score=ASLEEP)
            return
        if you.drink < FULL["drink"]:
            yield from self._provide("drink", scene.nearest("water"), drink(scene, Intent("drink")))
        if you.food < FULL["food"]:
            yield from self._provide("food", *self._meal())
        yield from self._stone()
        yield from self._cover()

    def _stone(self) -> Iterator[Option]:
        scene = self.scene
        if not scene.has_tool or scene.has("stone") >= SPARE_STONE or not (found := scene.nearest("stone")):
            return
        option = gather(scene, Intent("gather", "stone", {"count": "1"})).but(why="for a shelter")
        sowing = scene.has("sapling") and not scene.plant  # it would dig out the nook
        if not scene.has("stone") and not scene.sealed and (found[1] <= 6 or (scene.night and not scene.curfew)):
            yield option.but(score=HIDING + 1)
        elif found[1] <= 3 and not (scene.night or scene.beset or sowing):
            yield option.but(score=HANDY - 12)

    def _cover(self) -> Iterator[Option]:
        scene, you = self.scene, self.scene.you
        if scene.night and not scene.curfew:
            yield shelter(scene, Intent("shelter")).but(why="zombies roam at night", score=COVER)
        rest, fed = sleep(scene, Intent("rest")), you.food and you.drink
        if self._feel("energy", you.energy <= (4 if scene.night and fed else 1), 5):
            yield rest.but(why="you are tired", score=HIDING if not you.energy else RESTING)
        exposed = scene.beset or scene.night
        if self._feel("health", you.health <= HURT, HEALED) and fed and (exposed or you.health < HURT - 1):
            yield rest.but(why="to heal", score=HIDING if exposed else RESTING)
        path = scene.rules.terrain["path"]
        intruders = sum(scene.atlas.terrain(zombie.at) is path for zombie in scene.all("zombie"))
        if scene.curfew and intruders > (you.health >= HEALED):
            yield rest.but(why="zombies are in the cave", score=RESTING)
