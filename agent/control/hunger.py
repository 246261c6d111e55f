"""The hero never starves in silence. A reserve of food is eaten when it starves, and any other rule is named."""

from agent.core.game import Game
from agent.core.option import Option
from agent.language.intent import Intent
from agent.language.nouns import FOOD
from agent.language.rules import wordings
from agent.language.standing_rules import KEEP

HUNGRY, STARVING = 0.5, 0.2  # shares of a full belly
# By gauge: the verb that meets the need, and what the hero is as it grows.
NEEDS = {
    "food": ("eat", {0: "starving to death", STARVING: "starving", HUNGRY: "hungry"}),
    "drink": ("drink", {0: "dying of thirst", STARVING: "parched", HUNGRY: "thirsty"}),
}
PROVIDING = ("get", "gather", "take", "buy", "fight")  # by which food is come by


class Hunger:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._told: dict[str, dict[str, float]] = {}  # by gauge and cause, the stage at which it was last told
        self._alarmed: set[str] = set()  # the stages that have been told, since it was last fed

    def _share(self, gauge: str) -> float:
        level, most = self.game.read_gauge(gauge, "") or (0, 0)
        return level / most if most else 1

    @property
    def is_starving(self) -> bool:
        return self._share("food") <= STARVING

    def _unmet(self) -> tuple[str, str]:
        """What the hero is, by a need that is dire or that it cannot meet; and why it cannot."""
        for gauge, (verb, stages) in NEEDS.items():
            level, most = self.game.read_gauge(gauge, "") or (0, 0)
            if not most or level / most > HUNGRY or not self.game.verb(verb):
                continue
            share = level / most if most > 1 else HUNGRY  # a MUD tells only whether, and not how badly
            obstacle = self.game.option(Intent(verb)).withheld
            fends_for_itself = self.game.decided_by != "none"
            if share <= STARVING or (obstacle and not fends_for_itself):
                return stages[min(it for it in stages if share <= it)], obstacle and f"cannot {verb}: {obstacle}"
        return "", ""

    def warning(self) -> str:
        return ", and ".join(filter(None, self._unmet())) if self.game.alive else ""

    def alarm(self) -> str:
        """The warning, once for each stage, unless a rule has been named for it."""
        stage, _ = self._unmet()
        if not stage:
            self._alarmed.clear()
        if not stage or stage in self._alarmed or any(self._told.values()):
            return ""
        self._alarmed.add(stage)
        return f"The hero is {self.warning()}."

    def notices(self) -> list[str]:
        """A rule is named once for each stage, as the need grows."""
        notices = []
        for gauge, (verb, stages) in NEEDS.items():
            share, told = self._share(gauge), self._told.setdefault(gauge, {})
            if share > HUNGRY:
                told.clear()
                continue
            stage = min(most for most in stages if share <= most)
            for cause in self._causes(verb, is_dire=share <= STARVING):
                if stage < told.get(cause, 1):
                    told[cause] = stage
                    notices.append(f"The hero is {stages[stage]}, {cause}.")
        return notices

    def _causes(self, verb: str, is_dire: bool) -> list[str]:
        if all(it.name != verb for it in self.game.registry):
            return []
        meal, rules = self.game.option(Intent(verb)), self.game.standing_rules
        deeds = [meal, Option("", "", Intent(verb))]
        if is_dire and verb == "eat":
            deeds += self._providing()
        against = [rule for rule in rules if rule.verb != KEEP and any(rule.forbids(deed, {}) for deed in deeds)]
        reserves = [rule for rule in rules if rule.eased and rule.breaks_reserve(meal, self.game.holdings())]
        causes = [f'and the rule "{text}" stands in the way' for text in wordings(against)]
        return causes + [f'so it may eat the reserve of "{text}"' for text in wordings(reserves)]

    def _providing(self) -> list[Option]:
        foods = [noun for noun in self.game.nouns() if FOOD in noun.sorts]
        verbs = [verb for verb in self.game.registry if verb.name in ("eat", *PROVIDING)]
        return [
            Option("", "", Intent(verb.name, it.name)) for verb in verbs for it in foods if it.sorts & verb.sorts_of()
        ]
