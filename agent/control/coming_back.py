"""Where "come back" leads. It is settled when the hero is told, since by its turn the hero is somewhere else."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from agent.core.game import Game
from agent.core.plan import Plan
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.language.plan import ComeBack, Loop, Node, leaves, rewritten

UNTRACKED = "this game does not tell where the hero stands, so it cannot come back"
NOT_SENT = 'the hero has not been sent anywhere. Say where to, as in "go to the start"'
ORDERS_KEPT = 60


def addressed(node: Node, speaker: str) -> Node:
    """To an owner who speaks in the game, "me" is that owner. To the operator it is the hero."""
    if not speaker or not isinstance(node, Intent):
        return node
    args = {key: speaker if value == ME and key != "text" else value for key, value in node.args.items()}
    return replace(node, noun=speaker if node.noun == ME else node.noun, args=args)


def back_to(way: Intent | None, node: Node) -> Node:
    """Settles a "come back". Any other step is left as it is."""
    return replace(node, way=way) if isinstance(node, ComeBack) and not node.way else node


def here_for_me(node: Node) -> Node:
    """The operator has no body, so "come here" after other steps is where the hero was told."""
    return ComeBack(here=True) if node == Intent("go", ME) else node


def leads_nowhere(nodes: Sequence[Node]) -> bool:
    return any(isinstance(node, ComeBack) and not node.way for node in leaves(nodes))


class Departures:
    """Where the hero stood when it was given each of its last orders."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._spots: deque[tuple[int, str, Intent]] = deque(maxlen=ORDERS_KEPT)  # with the order's id and its world

    def note(self, plan: Plan, world: str) -> None:
        returns = plan.steps and isinstance(plan.steps[0].node, ComeBack)
        if not (plan.first or returns) and (way := self.game.way_back()):
            self._spots.append((plan.id, world, way))

    def settle(
        self, nodes: Sequence[Node], speaker: str, waiting: Sequence[Plan], world: str, order: int = 0
    ) -> list[Node]:
        """The steps of an order, with each "me" and "come back" made plain."""
        spots = {number: way for number, where, way in self._spots if where == world}
        told = spots.get(order) or self.game.way_back()
        first, *rest = nodes
        if isinstance(first, ComeBack) and speaker:
            first = Intent("go", ME)
        elif isinstance(first, ComeBack) and waiting:
            first = back_to(told if first.here else spots.get(waiting[0].id, told), first)
        elif isinstance(first, ComeBack):
            left = next((way for way in reversed(spots.values()) if way != told), told if first.here else None)
            first = back_to(left, first)

        def settled(node: Node) -> Node:
            return addressed(back_to(told, node if speaker else here_for_me(node)), speaker)

        if isinstance(first, Loop):
            return rewritten(nodes, settled)
        return [addressed(first, speaker), *rewritten(rest, settled)]
