"""The menu: what the hero could do next, and what is withheld and why."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from agent.core.skill import Skill, linger
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins


@dataclass(frozen=True)
class Option:
    """An intent, with how to carry it out now or why it cannot be."""

    id: str
    label: str  # an order that reads back to the intent
    intent: Intent
    skill: Callable[[], Skill] = linger
    why: str = ""
    score: float = 0  # the menu is sorted by it, highest first
    serves: bool = True  # it is a step toward the aim, so what it gains counts as progress
    restful: bool = False  # repeating it is no loop
    spends: Iterable[str] = ()  # items that it uses up or parts with; a mapping says how many
    # Arguments that a model may set, with their values. One with no values is free text.
    params: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    withheld: str = ""  # the reason, if it is impossible or forbidden
    until: str = ""  # what would lift that
    lacks: Intent | None = None  # a step that would lift it
    concerns: tuple[str, ...] = ()  # more nouns by which a rule may name it: Borin is a dwarf
    moot: bool = False  # it is withheld only because there is nothing to do, so a plan goes on past it
    advice: str = ""  # why it is unwise. That keeps it off the menu, but a step that is spelled out overrules it
    parts: Callable[[], Iterable["Option"]] | None = None  # in place of the skill: the deeds that would lead to it
    pins: Pins | None = None
    patience: float = 3600  # seconds for which a step may go on with no unit done
    effect: Effect | None = None  # where it is not that of its verb
    irreversible: str = ""  # what it would lose for good. It is then done only for an intent with `anyway`
    stakes: tuple[str, ...] = ()  # more nouns by which a goal may call for that loss
    operator_only: str = ""  # why nobody else may have it done
    fulfils: Intent | None = None  # the one of the game's `planned` steps that it carries out in passing
    amiss: str = ""  # why its step would not be done, if the time for it ran out now
    price: int = 0  # the most that it pays, in the smallest coin, where the coins that it `spends` bring change

    def but(self, **changes: Any) -> "Option":
        """As `dataclasses.replace`, which takes ten times as long, and every menu makes hundreds."""
        twin = object.__new__(Option)
        vars(twin).update(vars(self), **changes)
        if len(vars(twin)) > len(vars(self)):
            raise TypeError(f"an option has no {changes.keys() - vars(self).keys()}")
        return twin

    def spent(self, item: str) -> int:
        if isinstance(self.spends, Mapping):
            return int(self.spends.get(item, 0))
        return 1 if item in self.spends else 0

    def taking(self, args: Mapping[str, str]) -> dict[str, str]:
        """Those of a model's arguments that belong to this option."""
        return {
            name: value
            for name, value in args.items()
            if name in self.params and value in (self.params[name] or (value,))
        }

    def withhold(self, reason: str, until: str = "") -> "Option":
        """The first reason given is the one that stays."""
        return self if self.withheld or not reason else self.but(withheld=reason, until=until)

    def advise(self, reason: str, until: str = "") -> "Option":
        return self if self.withheld or self.advice or not reason else self.but(advice=reason, until=until)


def best_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.score)


def impossible(intent: Intent, reason: str, until: str = "") -> Option:
    return Option(f"{intent.verb}_{intent.noun}".strip("_"), intent.order, intent, withheld=reason, until=until)


WAIT = Option("wait", "wait a moment", Intent("wait"), lambda: linger(4), score=-100, restful=True, effect=Effect.NONE)


@dataclass(frozen=True)
class Menu:
    offered: tuple[Option, ...] = (WAIT,)  # best first, never empty
    withheld: tuple[Option, ...] = ()

    def find(self, option_id: str) -> Option | None:
        return next((option for option in self.offered if option.id == option_id), None)
