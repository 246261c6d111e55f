"""What a world of rooms proposes, and what orders can say in it."""

from collections.abc import Iterable, Mapping, Sequence

from agent.core.game import Aim
from agent.core.option import Option, impossible
from agent.core.scene import Scene
from agent.games.mud import aims, nouns, policy, verbs, worth
from agent.games.mud.adapters import hero_of
from agent.games.mud.skills import leads
from agent.games.mud.skills.options import Missing
from agent.games.mud.world import money
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.standing_rules import AVOID, StandingRule
from agent.language.verbs import Verb
from agent.rpg.game import RpgGame
from agent.rpg.hero import Hero

CAREER = ("level", "experience", "practices", "trainings", "max_health", "max_mana")


class MudVocabulary(RpgGame):
    registry = verbs.VERBS

    def __init__(self, state: MudState) -> None:
        super().__init__()
        self.state: MudState = state
        self._verbs = verbs.offered(state.profile)

    @property
    def hero(self) -> Hero:
        return hero_of(self.state, policy.livelihood)

    # The menu

    def aims(self) -> list[Aim]:
        return aims.aims(self.state)

    def steps(self) -> Iterable[Option]:
        return map(_in_any_case, aims.steps(self.state, self.aim))

    def options(self) -> list[Option]:
        return [*self.steps(), *map(_in_any_case, aims.extras(self.state))]

    def reflexes(self) -> list[Option]:
        return list(aims.reflexes(self.state, [rule.noun for rule in self.standing_rules if rule.verb == AVOID]))

    def upkeep(self) -> Iterable[Option]:
        return policy.on_the_spot(self.state)

    def presses(self) -> list[Option]:
        state = self.state
        commands = [*state.location.exits(), *(lead.command for lead in leads.leads_in(state, state.here))]
        return [self.command(command) for command in (*commands, state.profile.commands.look)]

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        counts = {"rooms known": len(state.places), "things tried": state.location.tries}
        counts |= {"foes slain": state.fight.kills, "foes sized up": len(state.bestiary.creatures)}
        return {**money.coins(state), **state.pack.owned(), **counts}

    def scene(self) -> Scene:
        state, body, fight = self.state, self.state.body, self.state.fight
        goods = {**money.coins(state), **state.pack.owned()}
        target = tuple(thing.name for thing in state.room.things), tuple(state.location.exits()), fight.foe
        career = tuple(body.stats.get(name) for name in CAREER), tuple((body.skills or {}).items())
        bearing = frozenset(body.conditions), body.lying, body.tired, tuple(state.pack.worn), career
        health, most = body.stats.get("health", 0), body.stats.get("max_health", 0)
        vitals = body.mana_spent, fight.kills
        return Scene(state.here, goods, target, bearing, vitals, health, most, is_calm=not fight.foe)

    def works_by_chance(self, deed: Option) -> bool:
        """In a fight, blows and flight do. A blessing may work without a sign."""
        return bool(self.state.fight.foe) or deed.effect is Effect.AIDS

    # Orders

    def verbs(self) -> list[Verb]:
        return list(self._verbs)

    def own_nouns(self) -> list[Noun]:
        return nouns.nouns(self.state)

    def option(self, intent: Intent) -> Option:
        if intent.verb == "type" and intent.args.get("command"):  # as a model fills in the menu's entry
            intent = Intent("type", args={"text": intent.args["command"]})
        try:
            option = super().option(intent) if self.verb(intent.verb) else leads.own_verb(self.state, intent)
        except Missing as missing:
            return impossible(intent, str(missing))
        return _in_any_case(option)

    def command(self, line: str) -> Option:
        return _in_any_case(leads.typed(self.state, line.strip()))

    def set_rules(self, rules: tuple[StandingRule, ...]) -> None:
        super().set_rules(rules)
        self.state.rules = rules

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        is_hidden = name == "carried" and not self.state.profile.commands.inventory
        return None if is_hidden else super().read_gauge(name, noun)

    def count_in_sight(self, noun: str) -> int:
        things = [thing for thing in self.state.room.things if thing.noun == noun]
        return len(things) or super().count_in_sight(noun)

    def is_essential(self, item: str, count: int) -> bool:
        return worth.is_essential(self.state, item, count)

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        return worth.spare(self.state, item, plan)

    def working_on(self, intent: Intent | None) -> None:
        self.state.is_ordered = intent is not None
        self.state.wants_money = intent is not None and intent.verb in ("earn", "get")
        self.state.for_stranger = self.for_stranger and intent is not None


def _in_any_case(option: Option) -> Option:
    """A rule binds a deed however it spells the player's name, as the server would take it."""
    names = [name.lower() for name in (option.intent.noun, option.intent.args.get("to", "")) if name != name.lower()]
    return option.but(concerns=(*option.concerns, *names)) if names else option
