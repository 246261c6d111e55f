"""What is to be done, as a tree: deeds, loops of them, and the few steps that the executor takes by itself."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from agent.language.condition import Condition
from agent.language.intent import Intent, addressed_to

# Each `kind` tells a stored node's type. An intent has none.


@dataclass(frozen=True)
class Choice:
    """An id of the menu. It is looked up when its turn comes, and done once."""

    id: str
    args: Mapping[str, str] = field(default_factory=dict)
    kind: Literal["choice"] = "choice"

    @property
    def order(self) -> str:
        return self.id


@dataclass(frozen=True)
class Command:
    """A command of the game, sent as it is."""

    line: str
    anyway: bool = False
    kind: Literal["command"] = "command"

    @property
    def order(self) -> str:
        return self.line


@dataclass(frozen=True)
class Unread:
    """Words to be read when their turn comes, since what they name may be known by then."""

    text: str
    before: str = ""  # what was said just before, which an "it" may be about
    kind: Literal["unread"] = "unread"

    @property
    def order(self) -> str:
        return self.text


@dataclass(frozen=True)
class Routine:
    name: str
    by: tuple[str, ...] = ()
    kind: Literal["routine"] = "routine"

    @property
    def order(self) -> str:
        return addressed_to(self.by, self.name)


@dataclass(frozen=True)
class ComeBack:
    here: bool  # to where the hero is told; else perhaps to where it was sent from
    way: Intent | None = None  # the walk, once it is known where to
    by: tuple[str, ...] = ()
    kind: Literal["back"] = "back"

    @property
    def order(self) -> str:
        return addressed_to(self.by, "come back")


@dataclass(frozen=True)
class Loop:
    """With no body, as in a bare "repeat", it is about the steps before it."""

    body: tuple["Node", ...]
    times: int = 0
    until: Condition | None = None
    seconds: int | None = None
    kind: Literal["loop"] = "loop"

    @property
    def order(self) -> str:
        """Without its body."""
        return Intent("repeat", f"{self.times} times" if self.times else "", {}, self.until, self.seconds).order


@dataclass(frozen=True)
class Stay:
    """Start nothing more."""

    kind: Literal["stay"] = "stay"

    order = "stay"


Node: TypeAlias = Intent | Choice | Command | Unread | Routine | ComeBack | Loop | Stay


@dataclass
class Reaction:
    """Steps to take whenever a condition comes true."""

    text: str
    condition: Condition
    body: list[Node]
    author: str = "order"
    once: bool = False  # it is lifted when its steps have been done
    armed: bool = True
    stopped: bool = False  # by a "stop", for as long as the hero stays


def leaves(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, Loop):
            yield from leaves(node.body)
        else:
            yield node


def intents_in(nodes: Iterable[Node]) -> list[Intent]:
    return [node for node in leaves(nodes) if isinstance(node, Intent)]


def conditions_in(nodes: Iterable[Node]) -> Iterator[Condition]:
    for node in nodes:
        if isinstance(node, Intent | Loop) and node.until:
            yield node.until
        if isinstance(node, Loop):
            yield from conditions_in(node.body)


def insisting(node: Node) -> Node:
    return replace(node, anyway=True) if isinstance(node, Intent | Command) else node


def rewritten(nodes: Iterable[Node], change: Callable[[Node], Node]) -> list[Node]:
    """The same tree, with each leaf changed."""
    return [
        replace(node, body=tuple(rewritten(node.body, change))) if isinstance(node, Loop) else change(node)
        for node in nodes
    ]


def in_words(nodes: Iterable[Node]) -> str:
    return ", then ".join(
        f"{in_words(node.body)}, then {node.order}" if isinstance(node, Loop) else node.order for node in nodes
    )
