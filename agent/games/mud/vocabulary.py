"""What a world of rooms proposes, and what orders can say in it."""

from collections.abc import Iterable, Mapping, Sequence

from agent.core.game import Aim, Game
from agent.core.intent import Intent, Noun, Verb
from agent.core.option import Option
from agent.core.standing_rules import AVOID, KEEP, StandingRule
from agent.games.mud import aims, leads, money, nouns, verbs, worth
from agent.games.mud.profile import Profile
from agent.games.mud.state import MudState
from agent.games.mud.words import bare

WANTS = {"food": "hungry", "drink": "thirsty"}  # a server tells only when a gauge is empty


class MudVocabulary(Game):
    registry = verbs.VERBS
    state: MudState
    profile: Profile

    # The menu

    def aims(self) -> list[Aim]:
        return aims.aims(self.state)

    def steps(self) -> Iterable[Option]:
        return aims.steps(self.state, self.aim)

    def options(self) -> list[Option]:
        return [*self.steps(), *aims.asides(self.state)]

    def reflexes(self) -> list[Option]:
        return list(aims.reflexes(self.state, [rule.noun for rule in self.standing_rules if rule.verb == AVOID]))

    def presses(self) -> list[Option]:
        commands = [*self.state.exits(), *(lead.command for lead in leads.leads_in(self.state, self.state.here))]
        return [self.command(command) for command in (*commands, self.profile.commands.look)]

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        counts = {"rooms known": len(state.places), "things tried": state.tries, "foes slain": state.kills}
        return {**money.coins(state), **state.pack(), **counts, "foes sized up": len(state.bestiary.creatures)}

    # Orders

    def verbs(self) -> list[Verb]:
        return verbs.verbs(self.state)

    def nouns(self) -> list[Noun]:
        return nouns.nouns(self.state)

    def option(self, intent: Intent) -> Option:
        return verbs.option(self.state, intent)

    def swear(self, rules: tuple[StandingRule, ...]) -> None:
        super().swear(rules)
        self.state.belongings.kept = {rule.noun: rule.count for rule in rules if rule.verb == KEEP}

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        if name == "seen":
            return sum(bare(thing.name) == noun for thing in self.state.room.things), 0
        if name in WANTS:
            return 0 if WANTS[name] in self.state.conditions else 1, 1
        if name == "carried" and not self.profile.commands.inventory:
            return None
        return super().read_gauge(name, noun)

    def is_essential(self, item: str, count: int) -> bool:
        return worth.is_essential(self.state, item, count)

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        return worth.spare(self.state, item, plan)

    def way_back(self) -> Intent | None:
        return Intent("go", self.state.here, {"back": "yes"}) if self.state.here else None

    def working_on(self, intent: Intent | None) -> None:
        self.state.for_stranger = self.for_stranger and intent is not None

    def command(self, line: str) -> Option:
        return leads.typed(self.state, line.strip())
