"""The fight that the hero is in, and what its fights have left: kills, grudges and a corpse to search."""

import re
from collections import deque
from collections.abc import Callable

from agent.games.mud.words import ARTICLE, bare, content_words, keyword
from agent.games.mud.world.bestiary import Bestiary, key_of
from agent.games.mud.world.body import Body
from agent.games.mud.world.location import Location
from agent.games.mud.world.map import Thing
from agent.games.mud.world.sites import FLED, Sites

FADES = 8.0  # a fight in which nothing has been heard for so long is over
GRUDGE = 240.0  # seconds for which a room is shunned after fleeing from it
HEAVY = 0.2  # of the hero's health, lost in one round
TELLING = 0.3  # and lost in one fight, after which its course can be judged
RECENT_KILLS = 25
FIGHTING = re.compile("fighting you", re.IGNORECASE)
PLAYER_FIGHTING = re.compile(r" here, fighting you\W*$", re.IGNORECASE)  # and not in a title


class Fight:
    def __init__(
        self, location: Location, body: Body, bestiary: Bestiary, sites: Sites, clock: Callable[[], float]
    ) -> None:
        self._location = location
        self._body = body
        self._bestiary = bestiary
        self._sites = sites
        self._clock = clock
        self.foe = ""
        self.target: Thing | None = None  # the foe as the room lists it
        self.chosen = False  # the hero began it, or has taken it up
        self.wounds = 0  # blows aimed at the hero
        self.damage = self.hardest_blow = 0
        self.foe_health: float | None = None
        self._foe_health_at_first = 0.0
        self.began = self._last_clash = 0.0
        self._attackers: deque[str] = deque(maxlen=20)  # some servers list a creature as they do a stone
        self._provoked: deque[str] = deque(maxlen=5)  # the keywords of those that it has given a grudge
        self.kills = 0
        self.last_kill = 0.0
        self._recent: deque[tuple[float, str]] = deque(maxlen=RECENT_KILLS)  # when, and the key of each
        self._unfinished = "", 0.0  # the key of a foe that got away, and the seconds spent on it
        self._is_ambush = self.is_outnumbered = False
        self.ambusher = "", ""  # the room and the name of the last kill, if it attacked first
        self.fled = "", float("-inf")  # from which room, and when
        self.unlooted = "", ""  # the room and the name of the last kill, until its corpse has been searched

    @property
    def _most_health(self) -> int:
        return self._body.stats.get("max_health", 0)

    def is_foe(self, text: str) -> bool:
        names = f"{self.foe} {self.target.name} {self.target.line}" if self.target else self.foe
        return bool(content_words(text) & content_words(names))

    def is_hostile(self, name: str) -> bool:
        return bare(name) in self._attackers

    @property
    def is_own_fault(self) -> bool:
        """The hero began it, or the foe is only paying back an attack. So the place is not to blame."""
        return self.chosen or bool(self.target and keyword(self.target.name) in self._provoked)

    def choose(self, foe: Thing) -> None:
        self.chosen, self.target = True, self.target or foe

    def clash(self, foe: str) -> None:
        if not self.foe:
            self.began = self._clock()
            self.target = self.target or self._creature(foe)
        self.foe, self._last_clash = foe, self._clock()

    def _creature(self, name: str) -> Thing | None:
        return None if self._location.is_player(name) else self._location.named_in(name)

    def attacked_by(self, name: str) -> None:
        attacker = self._creature(name)
        if not attacker and ARTICLE.match(name) and not self.is_foe(name):  # it came unseen, as while the hero slept
            attacker = Thing(name, "creature")
            self._location.add(attacker)
        if attacker and not (self.foe or self.chosen):
            self._bestiary.note(key_of(attacker), attacks=True)
            self._is_ambush = True
        elif attacker and not self.is_foe(name):
            self._bestiary.note(key_of(attacker), helps=True)
            self.is_outnumbered = True
            if self.chosen:
                self._provoke(attacker)
        if not self.is_hostile(name):
            self._attackers.append(bare(name))
        self.clash(self.foe or name)
        self.wounds += 1

    def _provoke(self, creature: Thing) -> None:
        if keyword(creature.name) not in self._provoked:
            self._provoked.append(keyword(creature.name))

    def note_listing(self) -> None:
        """A room says who is fighting the hero."""
        things = self._location.room.things
        foes = [one for one in things if (PLAYER_FIGHTING if one.kind == "person" else FIGHTING).search(one.line)]
        for foe in foes:
            self.attacked_by(foe.name)
        if len(foes) > 1:  # the blows of namesakes cannot be told apart
            self.is_outnumbered = True

    def note_blow(self, damage: int) -> None:
        if damage > 0 and (self.foe or self.target):
            self.damage += damage
            self.hardest_blow = max(self.hardest_blow, damage)

    def note_foe_health(self, share: float) -> None:
        self._foe_health_at_first = self._foe_health_at_first or share
        self.foe_health = share

    def damage_to_come(self) -> float:
        """If the fight goes on as it has. 0 where there is no telling."""
        if self.foe_health is None or self.damage < TELLING * self._most_health:
            return 0
        dealt = self._foe_health_at_first - self.foe_health
        return self.damage * self.foe_health / dealt if dealt > 0 else 0

    def note_poison(self) -> None:
        if self.target:
            self._bestiary.note(key_of(self.target), poisons=True)

    @property
    def last_victim(self) -> str:
        """Its key in the bestiary."""
        return self._recent[-1][1] if self._recent else ""

    def earning_rate(self) -> float:
        """Experience a second, of late. 0 until there have been enough kills to tell."""
        if len(self._recent) < RECENT_KILLS:
            return 0
        earned = sum(self._bestiary.get(key).reward for _, key in self._recent)
        return earned / max(1, self._clock() - self._recent[0][0])

    def win(self, name: str) -> None:
        self.kills += 1
        self.last_kill, self.unlooted = self._clock(), (self._location.key, name)
        self.ambusher = self.unlooted if self._is_ambush else ("", "")
        self._end("won")

    def lose(self) -> None:
        if self.target:
            here = self._location.key
            self._sites.note(here, shunned_until=self._clock() + GRUDGE, danger=f"{FLED} {self.foe}")
            self.fled = here, self._clock()
            known = self._bestiary.get(key_of(self.target))
            if self.chosen and not (known.attacks or self._is_ambush):
                self._provoke(self.target)
            is_mere_grudge = keyword(self.target.name) in self._provoked
            hits_hard = self.hardest_blow >= HEAVY * self._most_health
            if not known.wins and (hits_hard or not is_mere_grudge):
                self._sites.note(here, shunned_below=self._body.level + 1)
        self._end("lost")

    def break_off(self) -> None:
        self._end("")

    def escape(self) -> None:
        if self.wounds:
            self.lose()
        else:
            self.break_off()

    @property
    def lull(self) -> float:
        """Seconds since anything was heard of it."""
        return self._clock() - self._last_clash if self.foe else 0

    def fade(self) -> None:
        if self.lull > FADES:
            self.break_off()

    def _end(self, result: str) -> None:
        if self.target:
            damage = self.damage / 2 if self.is_outnumbered else self.damage
            self._bestiary.record(key_of(self.target), result, damage, self._body.level, self._most_health)
            self._time(key_of(self.target), result)
        self.foe, self.target, self.foe_health, self.chosen = "", None, None, False
        self.wounds = self.damage = self.hardest_blow = 0
        self._foe_health_at_first = 0
        self._is_ambush = self.is_outnumbered = False

    def _time(self, key: str, result: str) -> None:
        seconds = self._clock() - self.began if self.foe else 0
        if self._unfinished[0] == key:
            seconds += self._unfinished[1]
        self._unfinished = ("", 0) if result else (key, seconds)
        if result == "won":
            self._bestiary.note(key, seconds=round(seconds), timed_at=self._body.level)
            self._recent.append((self._clock(), key))

    def begin_hunt(self) -> None:
        """Time spent out of the world is no lean time."""
        self.last_kill = self._clock()

    def forget_corpse(self) -> None:
        self.unlooted = "", ""
