"""Which bow to use, getting the arrows back, and taking up weapon and shield again."""

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.ranged import arms
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items
from agent.games.crossfire.world.figures import Figures
from agent.games.crossfire.world.items import APPLIED, CURSED, UNPAID
from agent.games.crossfire.world.pictures import stem
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent

MISSILE_LOOKS = "arrow", "bolt"
GATHERING_REACH = 15  # steps
MOST_PILES = 20
ARROW_HARM = 10  # that the arm and the arrow add


def strength_of(state: CrossfireState, bow: Item, shown: Figures | None = None) -> float:
    """Harm a tick."""
    harm = (shown or state.goods.figures_of(bow) or {}).get("dam", 0) + ARROW_HARM
    return harm / state.fight.shots.nocking(items.noun_of(bow))


def bows(state: CrossfireState) -> list[Arm]:
    """Those that are safe to take up: first those with something to shoot, and of them the strongest."""
    goods = state.goods
    carried = (item for item in goods.carried if item.type in items.BOWS and not item.flags & UNPAID)
    safe = sorted(carried, key=lambda item: (-strength_of(state, item), not item.flags & APPLIED))
    usable = [arms.of_item(item) for item in safe if item.flags & APPLIED or goods.is_uncursed(item)]
    return sorted(usable, key=lambda bow: not arms.missiles_for(state, bow))


def rearming(state: CrossfireState) -> str | None:
    """The next command that puts back what a bow has taken the place of."""
    return next((f"apply {tag}" for tag in state.fight.shots.sheathed), None)


def rearm(state: CrossfireState) -> Skill:
    for tag in list(state.fight.shots.sheathed):
        yield f"apply {tag}"
    return DONE


def spent_arrows(state: CrossfireState, reach: int = GATHERING_REACH) -> Cell | None:
    """The nearest cell with some."""
    survey = state.survey
    near = (cell for cell in survey.scenery.keys() & state.screen.cells.keys() if _has_arrows(state, cell))
    untried = (cell for cell in near if (state.area.id, cell) not in state.fight.shots.given_up)
    free = (cell for cell in (*untried, *state.fight.shots.lodged) if not state.tracker.at(cell))
    safe = (cell for cell in free if survey.terrain.get(cell) == "floor")
    return None if state.area.is_shop else state.ways.nearest_of(safe, reach)


def _has_arrows(state: CrossfireState, cell: Cell) -> bool:
    loose = state.survey.scenery[cell].partition(";")[2]
    return bool(loose) and any(stem(picture).endswith(MISSILE_LOOKS) for picture in loose.split())


def _pick_up(state: CrossfireState, cell: Cell) -> Skill:
    """The pile is given up beforehand, since the way there may turn out to be an exit."""
    pile = state.area.id, cell
    state.fight.shots.give_up(pile)
    state.count_attempt()
    outcome, before = (yield from step_onto(state, cell)), state.pack
    for item in state.goods.underfoot if outcome else ():
        if item.type in items.MISSILES and not item.flags & (UNPAID | CURSED) and item.tag in state.goods.items:
            yield from state.send(f"move {state.goods.tag} {item.tag} {item.amount}")
    if state.pack != before and not _has_arrows(state, cell):
        state.fight.shots.note_gathered(pile)
    return outcome


def _gather(state: CrossfireState, reach: int) -> Skill:
    before = state.pack
    for _ in range(MOST_PILES):
        if not (cell := spent_arrows(state, reach)):
            break
        yield from _pick_up(state, cell)
        if any(state.distance(foe) <= 2 for foe in state.foes):
            break
    return Outcome(End.DONE, "none could be picked up") if state.pack == before else DONE


def gather(state: CrossfireState, intent: Intent, reach: int = GATHERING_REACH) -> Option:
    if not (cell := spent_arrows(state, reach)):
        return impossible(intent, "no arrows lie near").but(moot=True)
    why = state.where(cell)
    option = Option("gather", intent.order, intent, lambda: in_this_area(state, _gather(state, reach)), why)
    return option if state.may("take", "arrow") else option.withhold("a standing rule forbids taking them")
