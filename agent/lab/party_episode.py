"""An episode of several heroes with one goal. Its `bot` is the party."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from agent.core.clock import VirtualClock
from agent.lab.episode import Episode, call_inline
from agent.models.base import Reply
from agent.models.router import Booking
from agent.party.notices import Party
from agent.servers.world import World
from agent.session.bot import settings_of_party
from agent.settings import Settings


class PartyEpisode(Episode):
    def __init__(
        self,
        world: World,
        settings: Settings,
        names: Sequence[str],
        dispatch: Callable[[Booking], Future[Reply]] = call_inline,
        quota_home: Path | None = None,
        clock: VirtualClock | None = None,
    ) -> None:
        party, clock = Party(has_one_goal=True), clock or VirtualClock()
        self.members: dict[str, Episode] = {}
        for name in names:  # only the party asks the model, so that its count of calls is the whole count
            own = settings.model_copy(update={"name": name, "model": ["autopilot"]})
            self.members[name] = Episode(world, own, clock=clock, party=party)
            party.seats[name].look = self.members[name].look
        super().__init__(world, settings_of_party(settings), None, clock, dispatch, quota_home, party)

    def _dial(self) -> None:
        self._lines = []
        self.bot.controller.connected(self.clock())

    def step(self) -> None:
        self.think()
        self.clock.now += self.settings.tick
        self.ticks += 1
        frames = self.world.tick()
        for member in self.members.values():
            member.think()
            member.hear([frames[member.seat]] if member.seat in frames else [])
        self.hear([])
        for member in self.members.values():  # live, the party's word comes long before the next tick
            member.between_turns()

    def report(self) -> dict[str, Any]:
        members = {name: member.report() for name, member in self.members.items()}
        deaths = sum(report["deaths"] for report in members.values())
        return super().report() | {"ticks": self.ticks, "deaths": deaths, "members": members}
