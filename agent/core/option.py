"""The menu: what the hero could do next, and what is withheld and why."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

from agent.core.intent import Intent
from agent.core.skill import Skill, linger


class Changes(TypedDict, total=False):
    id: str
    label: str
    intent: Intent
    skill: Callable[[], Skill]
    why: str
    score: float
    serves: bool
    restful: bool
    spends: tuple[str, ...]
    withheld: str
    until: str


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    intent: Intent
    skill: Callable[[], Skill] = linger
    why: str = ""
    score: float = 0  # the menu is sorted by it, highest first
    serves: bool = True  # it is a step toward the aim, so what it gains counts as progress
    restful: bool = False  # repeating it is no loop
    spends: tuple[str, ...] = ()  # items that it uses up or parts with
    # Arguments that a model may set, with their values. One with no values is free text.
    params: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    withheld: str = ""  # the reason, if it is not to be had
    until: str = ""  # what would lift that

    def but(self, **changes: Unpack[Changes]) -> "Option":
        """A changed copy. Menus make dozens in a step, and `dataclasses.replace` is slow."""
        changed = object.__new__(Option)
        vars(changed).update(vars(self), **changes)
        return changed

    def taking(self, args: Mapping[str, str]) -> dict[str, str]:
        """Those of a model's arguments that belong to this option."""
        return {
            name: value
            for name, value in args.items()
            if name in self.params and value in (self.params[name] or (value,))
        }

    def withhold(self, reason: str, until: str = "") -> "Option":
        """The first reason given is the one that stays."""
        return self if self.withheld else self.but(withheld=reason, until=until)


def best_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.score)


def impossible(intent: Intent, reason: str, until: str = "") -> Option:
    return Option(f"{intent.verb}_{intent.noun}".strip("_"), str(intent), intent, withheld=reason, until=until)


WAIT = Option("wait", "wait a moment", Intent("wait"), lambda: linger(4), score=-100, restful=True)


@dataclass(frozen=True)
class Menu:
    offered: tuple[Option, ...] = (WAIT,)  # best first, never empty
    withheld: tuple[Option, ...] = ()

    def find(self, option_id: str) -> Option | None:
        return next((option for option in self.offered if option.id == option_id), None)
