"""What goods are worth to the hero, by rarity and by what its work needs, and what each dwarf has to sell."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.protocol.frames import Report
from agent.games.realm.bargains import planned_for
from agent.games.tiles.crafting.pack import COMMON, listed, outdone_by, spare, unneeded, worth
from agent.games.tiles.snapshot import Offer
from agent.games.tiles.state import WorldState
from agent.memory.scarcity import Lack
from agent.rpg.people import note_dealing

Goods = Mapping[str, int]

RARE = 20  # a value
# What a thing counts for, as a multiple of its value.
PLENTIFUL, WANTED, PRECIOUS, NEEDED = 0.7, 1.5, 2.0, 3.0
EVEN = 1.1  # values are rough, so this little is no loss
SWINDLE = 0.5  # an offer that returns less than this share is remembered against its maker
TALK_AGAIN = 150.0
SOLD_OUT = 400.0
REMEMBERED = 30  # stalls, and players' terms
WHY_NOT = {"no_stock": ", having too few", "too_little": ", wanting more"}


@dataclass(frozen=True)
class Stall:
    wares: Goods
    when: float


class Market:
    def __init__(self, state: WorldState) -> None:
        self.state = state
        self.stalls: dict[str, Stall] = {}
        self.trades_with: Counter[str] = Counter()
        self.abandoned: tuple[int, int] | None = None  # the taker of an offer that its step has left open, and its tick
        self.terms: dict[str, Offer] = {}  # each player's last offer, which may have lapsed
        self.first_seen: dict[str, int] = {}  # the tick of each open offer

    @property
    def trades(self) -> int:
        return self.trades_with.total()

    # Worth

    def cost(self, goods: Goods) -> float:
        state, total = self.state, 0.0
        for item, count in goods.items():
            value = state.value(item)
            free = min(count, spare(state, item))
            rate = PLENTIFUL if value <= COMMON else PRECIOUS if value >= RARE else 1
            total += value * (free * rate + (count - free) * NEEDED)
        return total

    def gain(self, goods: Goods) -> float:
        state, total = self.state, 0.0
        for item, count in goods.items():
            wanted = min(count, max(0, state.work.needs.get(item, 0) - state.has(item), self._to_be_got(item)))
            idle = state.value(item) <= COMMON or (item in state.rules.gear and outdone_by(state, item))
            total += state.value(item) * (wanted * WANTED + (count - wanted) * (PLENTIFUL / 2 if idle else 1))
        return total

    def _to_be_got(self, item: str) -> int:
        steps = [step for step in self.state.work.planned() if step.verb == "get" and step.noun == item]
        return sum(step.number("count", 1) for step in steps)

    def obstacle(self, giving: Goods, getting: Goods) -> str:
        state = self.state
        if short := {item: count - state.has(item) for item, count in giving.items() if count > state.has(item)}:
            return f"you lack {listed(short)}"
        if sum(getting.values()) - sum(giving.values()) > state.room:
            return "it would not fit in the pack"
        return ""

    def loss(self, giving: Goods, getting: Goods) -> str:
        state, cost, gain = self.state, self.cost(giving), self.gain(getting)
        if cost <= gain * EVEN:
            return ""
        needed = [spoken(item) for item, count in giving.items() if count > spare(state, item)]
        return f"a loss: {listed(giving)} is worth {cost:.0f} to you, and {listed(getting)} only {gain:.0f}" + (
            f"; you need the {needed[0]}" if needed else ""
        )

    def worth(self, goods: Goods) -> int:
        return worth(self.state, goods)

    def objection(self, giving: Goods, getting: Goods) -> str:
        return self.obstacle(giving, getting) or self.loss(giving, getting)

    def drawback(self, offer: Offer) -> str:
        """What the plan itself means to do is no loss."""
        return "" if planned_for(self.state, offer) else self.loss(offer.want, offer.give)

    def bid(self, who: str, buying: str = "", selling: str = "", firm: bool = False) -> tuple[Goods, Goods] | None:
        """The best trade up for something that they have shown, at even value: what to give, and what to get.

        One who is `firm` has been told to buy, and so may pay with what was ordered, and at a loss.
        """
        state, bids = self.state, []
        available, objection = (unneeded, self.obstacle) if firm else (spare, self.objection)
        goods = {
            item: available(state, item) for item in state.pack if selling in ("", item) and state.may("trade", item)
        }
        for ware in self.stalls[who].wares if who in self.stalls else ():
            if buying not in ("", ware) or state.memory.scarcity.find(f"stock:{who}:{ware}", state.now):
                continue
            for item, to_spare in goods.items():
                count = -(-state.value(ware) // state.value(item))
                upward = (
                    buying or state.value(ware) > state.value(item) or state.has(ware) < state.work.needs.get(ware, 0)
                )
                if upward and item != ware and count <= to_spare and not objection({item: count}, {ware: 1}):
                    bids.append(({item: count}, {ware: 1}))
        return max(bids, key=lambda bid: self.gain(bid[1]) - self.cost(bid[0]), default=None)

    # News

    def retell(self, report: Report) -> Iterator[Event]:
        state = self.state
        if report.type == "wares":
            self.stalls.pop(report.who, None)
            self.stalls = dict(list(self.stalls.items())[-REMEMBERED:]) | {report.who: Stall(report.items, state.now)}
            note_dealing(state.memory, report.who, talks=1)
            yield Event("wares", f"{report.who} has {listed(report.items)}", report.who)
        elif report.type == "traded":
            self.trades_with[report.partner] += 1
            note_dealing(state.memory, report.partner, trades=1)
            if stall := self.stalls.get(report.partner):
                left = {item: count - report.got.get(item, 0) for item, count in stall.wares.items()}
                self.stalls[report.partner] = replace(stall, wares={item: n for item, n in left.items() if n > 0})
            yield Event(
                "trade", f"Gave {report.partner} {listed(report.gave)} for {listed(report.got)}", report.partner
            )
        elif report.type == "declined":
            self.pass_over(report.who, report.item, "has no" if report.code == "no_stock" else "will not part with")
            yield Event("declined", f"{report.who} declined" + WHY_NOT.get(report.code, ""), report.who)

    def pass_over(self, who: str, item: str, why: str) -> None:
        lack = Lack(f"{who} {why} {spoken(item)}", "some time has passed", self.state.now + SOLD_OUT)
        self.state.memory.scarcity.lacks.put(f"stock:{who}:{item}", lack)

    def offered(self, offer: Offer) -> Event:
        given, asked = self.worth(offer.give), self.worth(offer.want)
        self.first_seen = {it.who: self.first_seen.get(it.who, 0) for it in self.state.frame.offers}
        self.first_seen[offer.who] = self.state.frame.tick
        self.terms.pop(offer.who, None)
        self.terms = dict(list(self.terms.items())[-REMEMBERED:]) | {offer.who: offer}
        note_dealing(self.state.memory, offer.who, offered=given, asked=asked)
        terms = f"{listed(offer.give)} for your {listed(offer.want)}"
        if given < asked * SWINDLE and not planned_for(self.state, offer):
            return Event("cheated", f"{offer.who} tried to swindle you: {terms}", offer.who)
        welcome = not (self.obstacle(offer.want, offer.give) or self.drawback(offer))
        return Event("offer", f"{offer.who} offers {terms}", offer.who, welcome)

    def is_players(self, offer: Offer) -> bool:
        maker = self.state.memory.events.people.get(offer.who)
        return not maker or maker.kind == "player"

    def stale(self, who: str) -> bool:
        return who not in self.stalls or self.state.now - self.stalls[who].when > TALK_AGAIN

    def offer_of(self, who: str) -> Offer | None:
        return next((offer for offer in self.state.frame.offers if who in ("", offer.who)), None)
