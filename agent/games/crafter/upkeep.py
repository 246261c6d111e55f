"""Staying alive whatever the aim: drink, food, sleep and cover, each seen to before it is an emergency."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crafter.fighting import hunt, trail
from agent.games.crafter.garden import eat
from agent.games.crafter.prospecting import search_for
from agent.games.crafter.shelter import shelter, sleep
from agent.games.crafter.state import DAWN, EVENING, FRAIL, TICKS_A_POINT, TOO_LOW_AT_DUSK, CrafterState
from agent.games.tiles.combat import cut_short
from agent.games.tiles.crafting.gathering import gather
from agent.games.tiles.moves import toward, travel
from agent.language.intent import Intent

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
SPARE_STONE = 5  # to close a gap or bridge a lake


def _drink(state: CrafterState) -> Skill:
    if not (found := state.ways.nearest("water")):
        return Outcome(End.NO_PATH, "no water is within reach")
    outcome = yield from travel(state, found[0], beside=True)
    for _ in range(state.rules.hero.stack + 1):
        if not outcome or (state.you.drink >= FULL["drink"] and not state.lacks("collect_drink")):
            return outcome
        outcome = yield from toward(state, "gather", found[0])
    return DONE if state.you.drink >= FULL["drink"] else cut_short(state, "you are still thirsty")


def drink(state: CrafterState, intent: Intent) -> Option:
    if found := state.ways.nearest("water"):
        return Option("drink", "drink", intent, lambda: _drink(state), state.where(found[0]), restful=True)
    return search_for(state, "water")


def go_and_drink(state: CrafterState, intent: Intent) -> Option:
    option = drink(state, intent)
    return option if state.ways.nearest("water") else Option("drink", "drink", intent, parts=lambda: [option])


def dine(state: CrafterState, intent: Intent) -> Option:
    return eat(state) if intent.noun == "plant" else hunt(state, "cow")


def meals(state: CrafterState, intent: Intent) -> int | None:
    return None if intent.noun == "plant" else state.counted("slain cow")


def reflexes(state: CrafterState) -> Iterator[Option]:
    """Under an aim, `Upkeep` acts long before this. Under orders, nothing else would."""
    if state.frame.tick - state.vetted_at > UNATTENDED and not state.you.asleep:
        if state.you.drink <= LAST:
            yield drink(state, Intent("drink")).but(score=-1)
        if state.you.food <= LAST:
            yield hunt(state, "cow").but(score=-1)


class Upkeep:
    """A need, once felt, lasts until it is met. Otherwise the hero would dither at its threshold."""

    def __init__(self, state: CrafterState) -> None:
        self.state = state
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
        state, walk = self.state, min(source[1], FURTHEST[vital]) if source else FURTHEST[vital]
        level = getattr(state.you, vital)
        lasts, why = level * TICKS_A_POINT[vital], f"your {vital} is at {level}"
        must_last = walk + MARGIN
        if state.hour + walk + LAST_CALL > state.dusk:
            must_last = max(must_last, DAWN - state.hour - walk - SAVED_ASLEEP)
        enough = FULL[vital] if vital == "drink" else min(FULL[vital], level + 3)
        if self._feel(vital, level < FULL[vital] - 1 and lasts < must_last, enough):
            last_chance = state.hour >= EVENING - 15 and level <= TOO_LOW_AT_DUSK[vital] and state.you.health >= FRAIL
            self._urgent[vital] = self._urgent.get(vital) or lasts < walk + TICKS_A_POINT[vital] // 2
            score = URGENT if self._urgent[vital] or (last_chance and not state.curfew) else PRESSING
            effort = walk + lasts / 3
            if option.id == state.did:
                effort -= RESOLVE
            just_there = source and walk <= 8 and state.hour < state.dusk + 25 and state.you.health > HURT + 1
            if not state.night or (state.curfew and source) or state.desperate(vital) or just_there:
                yield option.but(why=why, score=score - effort / 40)
        if not state.night and level < FULL[vital] - 1:
            yield option.but(why=why, score=IDLE - level / 10)
        sipping = vital == "drink" and source and source[0] == state.faced
        if source and (sipping or source[1] <= DETOURS[vital][level]) and (state.curfew or not state.night):
            yield option.but(why=why, score=HANDY + 5)

    def _meal(self) -> tuple[tuple[object, int] | None, Option]:
        state, cow = self.state, trail(self.state, "cow")
        plant = state.plant if state.ripe and not state.curfew else None
        if plant and state.distance(plant) < (cow[1] + RESOLVE if cow else FURTHEST["food"]):
            return (plant.at, state.distance(plant)), eat(state)
        return cow, hunt(state, "cow")

    def steps(self) -> Iterator[Option]:
        state, you = self.state, self.state.you
        wanted, urgent = self._resolved
        self._wanted = {vital: level for vital, level in wanted.items() if getattr(you, vital) < level}
        self._urgent = {vital: True for vital in self._wanted if urgent.get(vital)}
        if you.asleep:
            yield sleep(state, Intent("rest")).but(score=ASLEEP)
            return
        if you.drink < FULL["drink"]:
            yield from self._provide("drink", state.ways.nearest("water"), drink(state, Intent("drink")))
        if you.food < FULL["food"]:
            yield from self._provide("food", *self._meal())
        yield from self._stone()
        yield from self._cover()

    def _stone(self) -> Iterator[Option]:
        state = self.state
        short = [item for item, count in state.masonry(SPARE_STONE).items() if state.has(item) < count]
        item = min(short, key=state.has, default="")
        if not (state.has_tool and item in state.sources and (found := state.ways.nearest(state.sources[item]))):
            return
        option = gather(state, Intent("gather", item, {"count": "1"})).but(why="for a shelter")
        sowing = state.has("sapling") and not state.plant  # it would dig out the nook
        if not state.walls and not state.sealed and (found[1] <= 6 or (state.night and not state.curfew)):
            yield option.but(score=HIDING + 1)
        elif found[1] <= 3 and not (state.night or state.beset or sowing):
            yield option.but(score=HANDY - 12)

    def _cover(self) -> Iterator[Option]:
        state, you = self.state, self.state.you
        if state.night and not state.curfew:
            yield shelter(state, Intent("shelter")).but(why="zombies roam at night", score=COVER)
        rest, fed = sleep(state, Intent("rest")), you.food and you.drink
        if self._feel("energy", you.energy <= (4 if state.night and fed else 1), 5):
            yield rest.but(why="you are tired", score=HIDING if not you.energy else RESTING)
        exposed = state.beset or state.night
        if self._feel("health", you.health <= HURT, HEALED) and fed and (exposed or you.health < HURT - 1):
            yield rest.but(why="to heal", score=HIDING if exposed else RESTING)
        path = state.rules.terrain["path"]
        intruders = [zombie for zombie in state.all("zombie") if state.map.terrain(zombie.at) is path]
        bearable = 1 if you.health >= HEALED else 0
        if state.curfew and len(intruders) > bearable:
            yield rest.but(why="zombies are in the cave", score=RESTING)
