"""Who may make the hero do what. Each author has a list of what is allowed, so that a new verb is safe."""

from collections.abc import Mapping
from dataclasses import dataclass

from agent.control.mandate import Mandate
from agent.core.game import Game
from agent.core.option import Option
from agent.core.plan import Author, Plan
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.plan import Command

ANYTHING = frozenset(Effect)
ALLOWED = {
    Author.OPERATOR: ANYTHING,
    Author.OWNER: ANYTHING - {Effect.RAW},
    Author.PLANNER: ANYTHING,
    Author.STRANGER: frozenset(
        {Effect.NONE, Effect.MOVES, Effect.GAINS, Effect.CRAFTS, Effect.HANDS_OVER, Effect.AIDS}
    ),
    Author.CODE: ANYTHING,
}
FAVOUR_SECONDS, FAVOUR_GOODS = 120, 20  # for all strangers together, in each window
FAVOUR_WINDOW = 600.0
LONGEST_TURN = 5.0  # a longer gap was spent on somebody else's plan
NO_TIME = "I have no more time to spare"


@dataclass
class Favours:
    """What strangers have had of the hero since the window opened."""

    opened: float
    last_turn: float
    seconds: float = 0
    goods: int = 0


class Authority:
    def __init__(self, game: Game, generous: bool) -> None:
        self.mandate = Mandate()
        self._game = game
        self._generous = generous
        self._favours = Favours(-FAVOUR_WINDOW, 0)

    def objection(self, plan: Plan, option: Option) -> str:
        """Why the author of the step under way may not have this done."""
        author, effects = plan.step_author, self._effects(plan, option)
        if (
            author is Author.STRANGER
            and Effect.REFITS in effects
            and self.mandate.to_deal_with(plan.speaker, option.intent.noun)
        ):
            author = Author.PLANNER
        if refused := sorted(effects - ALLOWED[author]):
            return f"I do not {refused[0]} on {'an owner' if author is Author.OWNER else 'a stranger'}'s word"
        if option.operator_only and author is not Author.OPERATOR:
            return option.operator_only
        if author is Author.STRANGER:
            return self._too_much_to_ask(plan.step.given, option, effects)
        if author is Author.PLANNER:
            return self._uncalled_for(option, effects)
        return ""

    def _effects(self, plan: Plan, option: Option) -> set[Effect]:
        declared = {verb.name: verb.effect for verb in self._game.registry}
        effects = {option.effect or declared.get(option.intent.verb, Effect.UNKNOWN)}
        if isinstance(plan.step.node, Command) or declared.get(plan.step.intent.verb) is Effect.RAW:
            effects.add(Effect.RAW)  # whatever it amounts to
        return effects

    def _uncalled_for(self, option: Option, effects: set[Effect]) -> str:
        intent = option.intent
        if Effect.ATTACKS_PLAYER in effects and not self.mandate.to_attack(intent.noun):
            return "the goal does not call for attacking a player"
        if option.irreversible and not any(map(self.mandate.to_risk, (intent.noun, *option.stakes))):
            return f"{option.irreversible}, and the goal does not call for that"
        for item in () if self._generous or Effect.CRAFTS in effects else option.spends:
            essential = self._game.is_essential(item, option.spent(item))
            if essential and not self.mandate.to_part_with(item, intent.args.get("to", "")):
                return f"you need your {spoken(item)}, and the goal does not call for parting with it"
        return ""

    # Strangers

    def _too_much_to_ask(self, step: Intent, option: Option, effects: set[Effect]) -> str:
        if option.irreversible:
            return option.irreversible
        if (step.seconds or 0) > FAVOUR_SECONDS:
            return f"I can spare {FAVOUR_SECONDS // 60} minutes at most"
        if self._generous:
            return ""
        if _deed(option.intent) in map(_deed, self._game.planned):
            return self._uncalled_for(option, effects)  # the hero meant to do it anyway
        for item in option.spends:
            is_spare = option.spent(item) <= self._game.spare(item, self._game.planned)
            if not (is_spare or self.mandate.to_give(item, option.intent.args.get("to", ""))):
                return f"I do not part with my {spoken(item)}"
        asked = sum(map(option.spent, option.spends))
        if Effect.HANDS_OVER in effects and self._favours.goods + asked > FAVOUR_GOODS:
            return "that is more than I give away"
        return ""

    def begin_favour(self, now: float) -> None:
        if abs(now - self._favours.opened) >= FAVOUR_WINDOW:
            self._favours = Favours(now, now)
        self._favours.last_turn = now

    def charge_turn(self, now: float) -> str:
        """Count a turn spent on a stranger. Gives the reason to stop, once the time is used up."""
        favours = self._favours
        favours.seconds += min(LONGEST_TURN, abs(now - favours.last_turn))
        favours.last_turn = now
        return NO_TIME if favours.seconds > FAVOUR_SECONDS + LONGEST_TURN else ""

    def charge_goods(self, option: Option, changed: Mapping[str, int]) -> None:
        self._favours.goods -= sum(min(0, changed.get(item, 0)) for item in option.spends)


def _deed(intent: Intent) -> tuple[str | None, ...]:
    return intent.verb, intent.noun, *map(intent.args.get, ("count", "to", "for", "asking"))
