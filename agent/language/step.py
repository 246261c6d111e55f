"""A node of a plan, with how far it has got. It is stored as it stands here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from textwrap import shorten

from agent.core.text import spoken
from agent.language.intent import Intent
from agent.language.plan import ComeBack, Command, Loop, Node

MOST_DETAIL = 400  # characters
NO_DEED = Intent("")
ENDED = ("done", "skipped", "failed")


@dataclass
class Step:
    node: Node
    text: str = ""
    status: str = "waiting"  # or running, done, failed, skipped, interrupted
    detail: str = ""
    done: int = 0  # units, or rounds
    total: int = 0
    began: float | None = None  # on the world's clock
    pinned: Intent | None = None  # with its target fixed, once it has begun
    baseline: int | None = None  # its verb's counter when it began, so that a restart loses nothing
    from_routine: bool = False  # and so in the operator's words
    doers: tuple[str, ...] = ()  # the members of a party who are at it, or were
    steps: list["Step"] = field(default_factory=list)  # a loop's body, which is taken out of its node
    at: int = 0  # the one of those that is under way

    def __post_init__(self) -> None:
        self.text = self.text or self.node.order
        if isinstance(self.node, Loop) and self.node.body:
            self.node, self.steps = replace(self.node, body=()), list(map(Step, self.node.body))

    @property
    def given(self) -> Intent:
        """The deed as it was asked for."""
        if isinstance(self.node, ComeBack):
            return self.node.way or NO_DEED
        return self.node if isinstance(self.node, Intent) else NO_DEED

    @property
    def intent(self) -> Intent:
        return self.pinned or self.given

    @property
    def is_deed(self) -> bool:
        return self.given is not NO_DEED

    @property
    def lasts(self) -> bool:
        """It is done again and again, until its time is up or its condition holds."""
        return self.given.is_bounded and "count" not in self.given.args

    @property
    def progress(self) -> str:
        return f"{max(0, self.done)} of {self.total}" if self.total > 1 and not self.lasts else ""

    @property
    def retold(self) -> str:
        """Words to be said or typed stay as they are."""
        return self.text if isinstance(self.node, Command) or '"' in self.text else spoken(self.text)

    @property
    def line(self) -> str:
        """As one order, with its body if it is a loop."""
        return f"{self.text}: {', then '.join(step.line for step in self.steps)}" if self.steps else self.text

    @property
    def reason(self) -> str:
        """The detail, for a sentence that has named the step already."""
        return self.detail.removeprefix(f"cannot {self.text}: ")

    @property
    def tree(self) -> Node:
        if isinstance(self.node, Loop):
            return replace(self.node, body=tuple(step.tree for step in self.steps))
        return self.node

    def afresh(self) -> "Step":
        return Step(self.node, self.text, from_routine=self.from_routine, steps=[it.afresh() for it in self.steps])

    def note(self, *remarks: str) -> None:
        new = shorten("; ".join(filter(None, remarks)), MOST_DETAIL, placeholder=" ...")
        self.detail = "; ".join(filter(None, (self.detail, new)))[-MOST_DETAIL:]


def flattened(steps: Iterable[Step]) -> Iterator[Step]:
    """A loop comes after its body, as it is said: "chop wood, then repeat"."""
    for step in steps:
        yield from flattened(step.steps)
        yield step


def yet_to_end(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield from yet_to_end(step.steps[step.at :])
        yield step
