"""The party's side: its executor, which leaves deeds to the foreman, and its word to the members."""

from dataclasses import replace

from agent.control.controller import Controller
from agent.control.executor import Delegate
from agent.core.plan import Plan
from agent.party.dividing import is_for_members
from agent.party.foray import strongest
from agent.party.foreman import Foreman
from agent.party.game import ROAM, PartyGame
from agent.party.notices import Bulletin, Formation, Party

OVER = ("done", "failed", "stopped")


class Leader(Delegate):
    def __init__(self, party: Party, game: PartyGame, controller: Controller) -> None:
        self._party = party
        self._game = game
        self._controller = controller
        self._foreman = Foreman(game)
        for executor in controller.arbiter.executors.values():
            executor.delegate = self

    def takes(self, plan: Plan) -> bool:
        if not is_for_members(plan.step.tree, self._game):
            self._foreman.dismiss()
            return False
        self._foreman.run(plan, self._controller.time)
        return True

    def step(self) -> None:
        """On the party's reader thread, between turns."""
        acting, plan = self._controller.arbiter.acting, self._foreman.plan
        if plan and (plan.status in OVER or (acting and acting.queue.current is not plan)):
            self._foreman.dismiss()
        self._foreman.front = strongest(self._game.cards, self._foreman.front)
        mode = self._mode()
        bulletin = Bulletin(
            jobs=self._foreman.jobs(),
            mode=mode,
            rules=[replace(rule, eased=False) for rule in self._game.standing_rules],
            goal=self._controller.model.goal,
            watched=frozenset(self._game.watched),
            formation=self._formation(mode),
        )
        if bulletin != self._party.bulletin:
            self._party.bulletin = bulletin

    def _formation(self, mode: str) -> Formation:
        """Those with goals of their own keep company only in a fight that is ordered for all."""
        cards, front, members = self._game.cards, self._foreman.front, self._game.members
        if escorts := self._foreman.escorts():
            return Formation(members, front, escorts, is_ordered=True)
        if not self._party.has_one_goal:
            return Formation()
        if mode == "playing" and all(card.hunts_together for card in cards.values()):
            return Formation(members, front, tuple(name for name in cards if cards[name].is_ready and name != front))
        return Formation(members)

    def _mode(self) -> str:
        arbiter = self._controller.arbiter
        if arbiter.acting:
            is_roaming = arbiter.acting.task and arbiter.acting.task.option.id == ROAM
            return "playing" if is_roaming else "standing by"
        if arbiter.staying or arbiter.mode != "playing":
            return "staying"
        return "standing by" if self._party.has_one_goal else "playing"
