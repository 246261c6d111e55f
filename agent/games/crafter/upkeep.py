"""Staying alive whatever the aim: drink, food, sleep and cover, each seen to before it is an emergency."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.games.crafter.fighting import hunt, trail
from agent.games.crafter.garden import eat
from agent.games.crafter.prospecting import explore, search_for
from agent.games.crafter.shelter import hide, shelter, sleep
from agent.games.crafter.state import DAWN, EVENING, FRAIL, TICKS_A_POINT, TOO_LOW_AT_DUSK, CrafterState
from agent.games.tiles.crafting.gathering import gather
from agent.games.tiles.learning import trials
from agent.games.tiles.learning.beliefs import Sample
from agent.games.tiles.sustenance import Supply, drawback, from_grounds, too_dear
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
MORSEL, A_GAMBLE = 55, 20  # steps by which a small meal, or one that may be none, counts as further off
SPARE_STONE = 5  # to close a gap or bridge a lake


def _supplies(state: CrafterState, vital: str) -> Iterator[Supply]:
    for name, found in from_grounds(state, vital, FULL[vital]):
        yield found or Supply(search_for(state, name))
    for kind, creature in state.rules.creatures.items():
        if (gain := creature.restores.get(vital, 0)) > 0:
            option = hunt(state, kind).advise(too_dear(state, vital, kind, creature.restores))
            yield Supply(option, trail(state, kind), drawback(creature.restores) + (MORSEL if gain < 3 else 0))
    plant, restores = state.plant, state.rules.structures["plant"].restores
    if plant and state.ripe and not state.curfew and restores.get(vital, 0) > 0:
        option = eat(state).advise(too_dear(state, vital, plant.kind, restores))
        yield Supply(option, (plant.at, state.distance(plant)), drawback(restores) - RESOLVE)


def _trials(state: CrafterState, vital: str, thoroughly: bool) -> Iterator[Supply]:
    for probe in trials.for_vital(state, vital, thoroughly):
        yield Supply(probe, (state.at, int(-probe.score)), A_GAMBLE)
    for kind in state.rules.creatures:
        if vital not in state.beliefs.samples.get(kind, Sample()).tasted and state.you.health >= FRAIL:
            found = trail(state, kind)
            yield Supply(hunt(state, kind), found, A_GAMBLE // 2 if found else A_GAMBLE)


def _is_diet_strange(state: CrafterState) -> bool:
    """Other recipes are no reason to look for a drink in lava."""
    book, guess = state.rules, state.beliefs.guess
    tables = (book.terrain, guess.terrain), (book.creatures, guess.creatures)
    return any(rows[name].restores != it.restores for rows, guessed in tables for name, it in guessed.items())


def supply(state: CrafterState, vital: str) -> Supply:
    """The cheapest way to restore it. Where food and drink are not what they seemed, something untried may be that."""

    def cost(each: Supply) -> tuple[bool, int]:
        return bool(each.option.advice), (each.source[1] if each.source else FURTHEST[vital]) + each.drawback

    supplies = list(_supplies(state, vital))
    if not supplies or (state.beliefs.doubted and _is_diet_strange(state)):
        supplies += _trials(state, vital, thoroughly=all(each.drawback >= MORSEL for each in supplies))
    return min(supplies, key=cost, default=None) or Supply(explore(state, Intent("explore")))


def replenish(state: CrafterState, intent: Intent) -> Option:
    """The option of `eat` and of `drink`."""
    if intent.noun == "plant":
        return eat(state)
    found = supply(state, "drink" if intent.verb == "drink" else "food")
    if found.option.intent.verb in ("search", "explore", "probe", "gather"):
        return Option(intent.verb, intent.verb, intent, parts=lambda: [found.option])
    return found.option


def reflexes(state: CrafterState) -> Iterator[Option]:
    """Under an aim, `Upkeep` acts long before this. Under orders, nothing else would."""
    if state.frame.tick - state.vetted_at > UNATTENDED and not state.you.asleep:
        yield from (supply(state, it).option.but(score=-1) for it in FULL if getattr(state.you, it) <= LAST)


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

    def _provide(self, vital: str) -> Iterator[Option]:
        option, source, _ = supply(self.state, vital)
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

    def steps(self) -> Iterator[Option]:
        state, you = self.state, self.state.you
        wanted, urgent = self._resolved
        self._wanted = {vital: level for vital, level in wanted.items() if getattr(you, vital) < level}
        self._urgent = {vital: True for vital in self._wanted if urgent.get(vital)}
        if you.asleep:
            yield sleep(state, Intent("rest")).but(score=ASLEEP)
            return
        for vital, full in FULL.items():
            if getattr(you, vital) < full:
                yield from self._provide(vital)
        yield from self._stone()
        yield from self._cover()

    def _stone(self) -> Iterator[Option]:
        state = self.state
        short = [item for item, count in state.masonry(SPARE_STONE).items() if state.has(item) < count]
        item = min(short, key=state.has, default="")
        if not (item in state.sources and state.walls_serve and (found := state.ways.nearest(state.sources[item]))):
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
            has_no_walls = state.beliefs.doubted and not state.can_dig_in
            refuge = hide(state) if has_no_walls else shelter(state, Intent("shelter"))
            yield refuge.but(why="zombies roam at night", score=COVER)
        rest, fed = sleep(state, Intent("rest")), you.food and you.drink
        if self._feel("energy", you.energy <= (4 if state.night and fed else 1), 5):
            yield rest.but(why="you are tired", score=HIDING if not you.energy else RESTING)
        exposed = state.beset or state.night
        if self._feel("health", you.health <= HURT, HEALED) and fed and (exposed or you.health < HURT - 1):
            yield rest.but(why="to heal", score=HIDING if exposed else RESTING)
        path = state.rules.terrain["path"]
        intruders = [zombie for zombie in state.chasers if state.map.terrain(zombie.at) is path]
        bearable = 1 if you.health >= HEALED else 0
        if state.curfew and len(intruders) > bearable:
            yield rest.but(why="zombies are in the cave", score=RESTING)
