"""What the hero is about, kept over a restart."""

from dataclasses import dataclass, field

from agent.core.plan import Plan
from agent.language.plan import Reaction
from agent.language.standing_rules import StandingRule


@dataclass(frozen=True)
class Agenda:
    plans: list[Plan] = field(default_factory=list)  # the operator's and the model's
    rules: list[StandingRule] = field(default_factory=list)  # the typed ones, and the model's
    goal: str = ""  # the text of goal.txt whose orders have been queued
    mode: str = "playing"
    staying: bool = False
    aim: str = ""  # the model's
    milestones: dict[str, int] = field(default_factory=dict)
    tick: float = 0  # the speed of a game that we host
    reactions: list[Reaction] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    operators_notes: list[str] = field(default_factory=list)  # those of the notes that are not the model's
    deaths: dict[str, int] = field(default_factory=dict)  # by cause
    goal_pursued: str = ""  # the text of goal.txt that the model's plans were made for
    spent: dict[str, int] = field(default_factory=dict)  # by the words of each budget
