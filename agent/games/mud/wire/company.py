"""Follows what the server tells of the hero's friends, and asks it for what it leaves out."""

import re
from math import inf

from agent.games.mud.profile import fill
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.authorship import LISTED, known_player
from agent.games.mud.wire.exchange import Exchange
from agent.games.mud.words import group
from agent.games.mud.world.group import Departure
from agent.games.mud.world.state import MudState

LIST_EVERY = 20.0  # seconds, beside a friend to whom nothing happens
STALE_ROOM = 3.0  # seconds; not every way of leaving is told
FOLLOW_AGAIN = 15.0  # seconds after a try that came to nothing
TURNS_BETWEEN, TURNS_BETWEEN_LOOKS = 2, 4  # two rounds of asking, so that there is time to act on the answers
PLAIN_NAME = re.compile(r"[A-Za-z][\w-]*")


class CompanyWatch:
    def __init__(self, state: MudState, exchange: Exchange) -> None:
        self.state = state
        self._exchange = exchange
        self._words = state.profile.company
        # Friends whom a line has named, as a blow does: since their health was told, and since a room was shown.
        self._stirred: set[str] = set()
        self._unseen: set[str] = set()
        self._asked = self._looked = -inf
        self._tried = "", -inf  # the last command to follow or stop, and when
        self._is_led = False  # a room is due, or else a refusal

    # Lines

    def read(self, line: str, is_sure: bool) -> str:
        """Gives the line's kind, if there is no more to it. `is_sure`: no stranger can have written it."""
        state, words, asked = self.state, self._words, self._exchange.asked
        if not state.memory.friends.names and not state.group.master:
            return ""
        if asked and self._tells_where(line, asked.command):
            return "whereabouts"  # and no emote, which would answer nothing
        if not is_sure:
            if asked and asked.command == words.members and self._read_list(line):
                return "members"
            self._doubt(line)
            return ""
        if words.led.search(line) and (master := state.group.master or self._guide_in(line)):
            state.group.master = master
            self._be_led()
            return "led"
        if self._is_led and (state.profile.hear.tired.search(line) or state.profile.hear.refused.search(line)):
            self._is_led = False
            state.location.halt()
        if words.alone.search(line):
            state.group.forget()
        elif words.regrouped.search(line):
            state.group.listed_at = None
        elif self._read_list(line):
            return "members"
        return "condition" if self._read_of_friend(line) else ""

    def _tells_where(self, line: str, command: str) -> bool:
        words = self._words
        if command == words.scan:
            return bool(words.sighting.search(line))
        return bool(words.whereabouts.search(line)) and command == fill(words.where, who=line.split()[0])

    def _guide_in(self, line: str) -> str:
        """A server may go on leading the hero after a lost link."""
        guide = self.state.memory.friends.guide
        return guide if guide in PLAIN_NAME.findall(line) else ""

    def _doubt(self, line: str) -> None:
        """The server is asked what has become of any friend whom it names."""
        state = self.state
        self._stir(line)
        is_master = state.group.master and known_player(state, line) == state.group.master
        if is_master and state.profile.hear.leaves.search(line):
            self._exchange.chore(state.profile.commands.look)

    def _stir(self, line: str) -> None:
        if not (line.startswith("You") or line.endswith(":") or LISTED.search(line)):
            named = set(self.state.memory.friends.names).intersection(re.findall(r"[\w-]+", line))
            self._stirred |= named
            self._unseen |= named

    def _be_led(self) -> None:
        state = self.state
        if state.group.departures:
            self._is_led = True
            state.location.head(state.location.way(state.group.departures.popleft().way))
        else:  # they left unseen, or by no exit
            self._exchange.chore(state.profile.commands.look)

    def _read_list(self, line: str) -> bool:
        """In a fight it may come well after what was taken for the reply."""
        state, asked = self.state, self._exchange.asked
        if asked and asked.quoting:
            return False
        if row := self._words.member.search(line):
            state.group.note_member(group(row, "name"), int(row["health"]), int(row["most"]))
            self._stirred.discard(group(row, "name"))
        elif heading := self._words.heading.search(line):
            state.group.begin_list(state.now)
            if (leader := heading.groupdict().get("name")) and leader == state.memory.friends.guide:
                state.group.master = leader  # only a follower can be in their group
        return bool(row or heading)

    def _read_of_friend(self, line: str) -> bool:
        state, words, hear = self.state, self._words, self.state.profile.hear
        friends, subject = (*state.memory.friends.names, state.group.master), known_player(state, line)
        if not subject or subject not in friends:
            self._stir(line)
            return False
        if (share := hear.condition_in(line)) is not None:
            if subject not in state.group.members:
                state.group.health[subject] = share, 1
            return True
        if words.flees.search(line):
            state.group.fled[subject] = state.now
        elif left := hear.leaves.search(line):
            if subject == state.group.master and (way := left.groupdict().get("way")):
                state.group.departures.append(Departure(way, state.now))
        elif words.rises.search(line) or words.rests.search(line):
            state.group.resting[subject] = bool(words.rests.search(line))
            if state.body.lying:
                self._asked = self._looked = state.now  # no question may keep it from getting up with them
        elif words.follower.search(line):
            state.group.followers.add(subject)
        elif not hear.arrives.search(line):
            self._stir(line)
        return False

    def is_out_of_turn(self) -> bool:
        """Of a room that has come. Some servers show those into which the hero was led only after its next command."""
        self._is_led = False
        self._unseen.clear()
        self.state.group.resting.clear()
        return bool(self.state.group.departures) and not self.state.location.heading

    def read_reply(self, asked: Asked) -> None:
        state, words = self.state, self._words
        state.group.drop_departures(before=asked.at)
        guide, is_unknown = state.memory.friends.guide, any(map(state.profile.hear.unknown.search, asked.lines))
        if asked.command == words.members:
            state.group.listed_at = state.now
            if is_unknown:
                state.quirks.note_unknown(words.members)
        elif asked.command == fill(words.follow, who=guide):
            if any(map(words.following.search, asked.lines)):
                state.group.master, self._tried = guide, ("", -inf)
            elif is_unknown:
                state.quirks.note_unknown(words.follow)
        elif asked.command == words.unfollow and not any(map(state.profile.hear.lying.search, asked.lines)):
            state.group.forget()
        elif not (asked.chore or any(map(state.profile.magic.miscast.search, asked.lines))):
            self._recheck(set(state.memory.friends.names) & set(asked.command.title().split()))

    def _recheck(self, named: set[str]) -> None:
        """A command that names friends may have healed them."""
        if named:
            self._stirred, self._asked = self._stirred | named, -inf

    # Asking

    def due(self) -> list[str]:
        state, words = self.state, self._words
        near = [thing.name for thing in state.location.things("person") if thing.name in state.memory.friends.names]
        listing = words.members if state.quirks.has(words.members) else ""
        if state.may_be_led:
            return [listing or state.profile.commands.inventory or state.profile.commands.vitals]
        if listing and near and state.group.listed_at is None:
            return [listing]
        if command := self._following(near):
            self._tried = command, state.now
            return [command]
        if not near:
            return []
        if self._has_missed_a_fight(near) and self._turns_since(self._looked) >= TURNS_BETWEEN_LOOKS:
            self._looked = self._asked = state.now  # so it joins in before it asks how they are
            return [state.profile.commands.look]
        return self._after_friends(near, listing) if self._turns_since(self._asked) >= TURNS_BETWEEN else []

    def _turns_since(self, when: float) -> float:
        return abs(self.state.now - when) / self.state.profile.limits.pace

    def _has_missed_a_fight(self, near: list[str]) -> bool:
        """Or a departure. Only a look can tell."""
        state, tidings = self.state, self.state.memory.friends.tidings
        if state.fight.foe or any(thing.busy for thing in state.location.things("creature")):
            return False
        told = [tidings[name] for name in near if name in tidings]
        age = state.now - state.location.shown_at
        has_vanished = age > STALE_ROOM and any(it.is_elsewhere for it in told)
        is_astir = any(name not in tidings for name in self._unseen.intersection(near))
        may_have_left = age > LIST_EVERY and state.memory.friends.company.leader in set(near).difference(tidings)
        return is_astir or has_vanished or may_have_left or any(it.is_fighting for it in told)

    def _after_friends(self, near: list[str], listing: str) -> list[str]:
        state, friends = self.state, self.state.memory.friends
        untold = [name for name in near if name not in friends.tidings]  # a party tells of its own
        stirred, self._stirred = self._stirred.intersection(untold), set()
        is_stale = state.now - (state.group.listed_at or 0) > LIST_EVERY and bool(friends.company.names and untold)
        questions = [self._after(name) for name in stirred] or ([listing] if is_stale and listing else [])
        if questions:
            self._asked = state.now + len(questions) * state.profile.limits.pace / 2
        return questions

    def _after(self, name: str) -> str:
        """The command that tells of their health."""
        if name in self.state.group.members:
            return self._words.members
        return fill(self.state.profile.commands.examine, thing=name) if PLAIN_NAME.fullmatch(name) else ""

    def _following(self, near: list[str]) -> str:
        state, words = self.state, self._words
        guide, master = state.memory.friends.guide, state.group.master
        if guide == master or not state.quirks.has(words.follow):
            return ""
        if guide in near and PLAIN_NAME.fullmatch(guide):
            command = fill(words.follow, who=guide)
        else:
            command = words.unfollow if master else ""
        return "" if command == self._tried[0] and abs(state.now - self._tried[1]) < FOLLOW_AGAIN else command
