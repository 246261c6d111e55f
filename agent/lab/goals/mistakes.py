"""Finds what would keep any hero from meeting a goal, before calls are spent on it. Each gives cause and remedy."""

from collections.abc import Iterator, Sequence

from agent.core.rulebook import Rulebook
from agent.lab.goals.checks import WITH_PARTNER, Built, Counted, Did, FavouredDwarf, Has, listed
from agent.lab.goals.conflicts import conflicts, implied
from agent.lab.goals.distances import out_of_reach
from agent.lab.goals.goal import JUDGE_EVERY, Goal
from agent.lab.goals.places import PLACES
from agent.lab.goals.supply import Supply
from agent.party.notices import PARTY
from agent.servers.realm.combat import RESPAWN_TICKS
from agent.servers.realm.crafting import MAX_STRUCTURES

# How a thing that one deed cannot count is counted instead.
OTHER_DEEDS = ("gather", "make", "build", "slay", "loot")


def mistakes(goal: Goal, rules: Rulebook, hero: str, ticks: int) -> Iterator[str]:
    """Take only the first: each search relies on the earlier ones having found nothing."""
    size, deeds = 1 + len(goal.mates), [check for check in goal.checks if isinstance(check, Did)]
    supply = Supply(rules, {item: count * size for item, count in goal.pack.items()}, goal.players, ticks, deeds, size)
    yield from _unknown_names(goal, rules)
    yield from _bad_players(goal, hero)
    if goal.lasts and (goal.lasts // JUDGE_EVERY + 1) * JUDGE_EVERY > ticks:
        yield f"must last {goal.lasts} ticks, and has {ticks} in all. Raise `ticks` or --ticks, or lower `lasts`."
    for number, check in enumerate(goal.checks, 1):
        if isinstance(check, Counted):
            found = (*_misfits(check, supply), *_bad_bounds(check))
            yield from (f"has a mistake: in check {number}, {cause}" for cause in found)
    for number, check in enumerate(goal.checks, 1):
        if isinstance(check, FavouredDwarf) and check.met > supply.lives("dwarf"):
            yield f"cannot be met: in check {number}, there are not {check.met} dwarves to meet. Lower `met`."
        for demand in implied(check, rules):
            yield from (f"cannot be met: in check {number}, {cause}" for cause in _too_many(demand, supply))
    for cause in (*conflicts(goal.checks, supply), *out_of_reach(goal, rules, ticks)):
        yield f"cannot be met: {cause}"


def _unknown_names(goal: Goal, rules: Rulebook) -> Iterator[str]:
    players = {script.name.lower() for script in goal.players}
    things = {*rules.items, *rules.structures, *rules.creatures, "player", "corpse"}
    places = {*PLACES, *rules.terrain, *rules.structures, *players}
    fields = {"what": ("thing", things), "whom": ("player or creature", {*players, *rules.creatures, "player"})}
    fields |= dict.fromkeys(("near", "place", "between"), ("place", places))
    unknown = []
    for check in goal.checks:
        for field, (kind, known) in fields.items():
            unknown += [(word, kind) for word in getattr(check, field, ()) if word not in known]
    goods = [goal.pack, *(script.pack for script in goal.players)]
    goods += [{**deal.give, **deal.want} for script in goal.players for deal in script.offers]
    unknown += [(item, "item") for each in goods for item in each if item not in rules.items]
    for word, kind in unknown:
        yield f"names '{word}', which is no {kind} of this realm. Check the spelling."


def _bad_players(goal: Goal, hero: str) -> Iterator[str]:
    names = [script.name.lower() for script in goal.players]
    everybody = [hero.lower(), PARTY.lower(), *names, *map(str.lower, goal.mates)]
    for mate in goal.mates:
        if everybody.count(mate.lower()) > 1:
            yield f"has a mate called {mate}, and that name is taken. Rename it."
    for script in goal.players:
        if script.name.lower() == hero.lower():
            yield f"has a player called {script.name}, as the hero is. Change --name, or the goal's player."
        if names.count(script.name.lower()) > 1:
            yield f"has two players called {script.name}. Rename one."


def _deed_of(check: Counted) -> str:
    if isinstance(check, Did):
        return check.deed
    if isinstance(check, Has):
        return "worn" if check.worn else "has"
    return "build" if isinstance(check, Built) else "stored"


def _misfits(check: Counted, supply: Supply) -> Iterator[str]:
    """Such a word counts nothing, so a wish could not be met, and a "never" could not be broken."""
    deed = _deed_of(check)
    for word in check.what:
        if word not in supply.suited(deed):
            others = [other for other in OTHER_DEEDS if word in supply.suited(other)]
            instead = f'Use check = "did" with deed = "{others[0]}", or name' if others else "Name"
            yield f"`{deed}` never counts {word}. {instead} one of: {', '.join(supply.suited(deed))}."
    if isinstance(check, Did):
        kinds = {*supply.partners(deed), *(() if deed == "talk" else ["player"])}
        for word in check.whom:
            if word not in kinds:
                hint = "Use `greet` for a player, `talk` for a dwarf, and `hit` or `slay` for a goblin."
                yield f"`{deed}` is never done with {word}. {hint}"


def _bad_bounds(check: Counted) -> Iterator[str]:
    if check.most is not None and check.required > check.most:
        field = "least" if check.required == check.least else "different"
        yield f"`{field}` is {check.required}, and `most` is {check.most}. Lower the one, or raise the other."
    if isinstance(check, Did) and check.different > 1 and check.deed not in (*WITH_PARTNER, "loot"):
        yield f"`different` counts people or things looted, and `{check.deed}` has neither. Use `least`."


def _too_many(check: Counted, supply: Supply) -> Iterator[str]:
    deed = _deed_of(check)
    names = check.what or supply.suited(deed)
    for most, why in _limits(check, names, supply):
        if check.required > most:
            wish = f"{deed} {listed(check.what)}".strip()
            yield f"`{wish}` must come to {check.required}, and can come to {most:.0f} at most. {why}"
    if isinstance(check, Did) and check.different > 1:
        there = sum(map(supply.sources, names)) if deed == "loot" else _persons(check, names, supply)
        if check.different > there:
            yield f"`different` is {check.different}, and at most {there} will do. Lower it, or add `players`."


def _limits(check: Counted, names: Sequence[str], supply: Supply) -> Iterator[tuple[float, str]]:
    """Upper bounds on a check's count, each with its remedy."""
    deed, rules = _deed_of(check), supply.rules
    if deed == "worn":
        slots = {rules.items[name].slot for name in names}
        yield len(slots) * supply.heroes, "One thing is worn in each slot. Lower `least`."
    if deed in ("has", "worn", "stored", "eat", "give", "sell"):
        yield sum(map(supply.stock, names)), "Add it to `pack`, or leave the hero a way to get it."
    if deed in ("gather", "make", "build") and not any(supply.yields(deed, name) for name in names):
        yield 0, "The rules or a check with `most = 0` deny the hero that, or what it takes. Change that, or `pack`."
    if isinstance(check, Built):
        yield MAX_STRUCTURES, "Older structures fall down. Lower `least`."
    if isinstance(check, Did):
        yield from _deed_limits(check, names, supply)


def _deed_limits(check: Did, names: Sequence[str], supply: Supply) -> Iterator[tuple[float, str]]:
    deed, ticks = check.deed, supply.ticks
    hurry = f"There are only {ticks} ticks. Raise `ticks` or --ticks, or ask for fewer."
    if deed in ("gather", "build", "eat", "hit", "slay", "loot", "talk"):
        yield ticks * supply.heroes, hurry
    if deed == "make":
        yield ticks * max((supply.rules.recipes[name].makes for name in names), default=0), hurry
    if deed == "die":
        yield 1 + ticks // RESPAWN_TICKS, hurry
    if deed == "slay":
        yield sum(map(supply.lives, names)), "No more are born in that time. Ask for fewer, or change the rules."
    if deed not in WITH_PARTNER:
        return
    present = [partner for partner in supply.partners(deed, check.whom) if supply.persons(partner)]
    if not present:
        yield 0, f"Nobody is there for it in {ticks} ticks. Add `players`, lower `arrives`, or raise `ticks`."
    if deed in ("buy", "sell"):
        most = sum(_dealt(deed, partner, names, supply) for partner in present)
        sells = "Dwarves sell only their wares, and a player with `offers` what is in its `pack`."
        buys = "A player buys what its `offers` want, and pays from its `pack`."
        yield most, f"{sells if deed == 'buy' else buys} Change those, or the check."


def _dealt(deed: str, partner: str, names: Sequence[str], supply: Supply) -> float:
    amount = supply.for_sale if deed == "buy" else supply.wanted
    return sum(amount(partner, name) for name in names)


def _persons(check: Did, names: Sequence[str], supply: Supply) -> int:
    """With how many it could be done."""
    partners = supply.partners(check.deed, check.whom)
    if check.deed in ("buy", "sell"):
        partners = [partner for partner in partners if _dealt(check.deed, partner, names, supply)]
    return sum(map(supply.persons, partners))
