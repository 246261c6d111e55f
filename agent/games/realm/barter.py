"""Talking to dwarves and trading with anyone. A trade is valued by rarity and by what the aim needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Event, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.protocol.frames import Offer, Report, Thing, read_report
from agent.games.tiles.moves import chase, missing, tag
from agent.games.tiles.pack import listed, outdone_by, spare
from agent.games.tiles.state import WorldState
from agent.memory.scarcity import Lack

Goods = Mapping[str, int]

COMMON, RARE = 2, 20  # values
# What a thing counts for, as a multiple of its value.
PLENTIFUL, WANTED, PRECIOUS, NEEDED = 0.7, 1.5, 2.0, 3.0
EVEN = 1.1  # values are rough, so this little is no loss
SWINDLE = 0.5  # an offer that returns less than this share is remembered against its maker
TALK_AGAIN = 150.0
SOLD_OUT = 400.0
PONDERING = 10  # ticks


@dataclass(frozen=True)
class Stall:
    wares: Goods
    when: float


class Market:
    def __init__(self, state: WorldState) -> None:
        self.state = state
        self.stalls: dict[str, Stall] = {}
        self.trades = 0

    # Worth

    def cost(self, goods: Goods) -> float:
        state, total = self.state, 0.0
        for item, count in goods.items():
            value = state.value(item)
            free = min(count, spare(state, item))
            total += value * (
                free * (PLENTIFUL if value <= COMMON else PRECIOUS if value >= RARE else 1) + (count - free) * NEEDED
            )
        return total

    def gain(self, goods: Goods) -> float:
        state, total = self.state, 0.0
        for item, count in goods.items():
            wanted = min(count, max(0, state.keep.get(item, 0) - state.has(item)))
            idle = state.value(item) <= COMMON or (item in state.rules.gear and outdone_by(state, item))
            total += state.value(item) * (wanted * WANTED + (count - wanted) * (PLENTIFUL / 2 if idle else 1))
        return total

    def objection(self, giving: Goods, getting: Goods) -> str:
        state = self.state
        if short := {item: count - state.has(item) for item, count in giving.items() if count > state.has(item)}:
            return f"you lack {listed(short)}"
        if sum(getting.values()) - sum(giving.values()) > state.room:
            return "it would not fit in the pack"
        cost, gain = self.cost(giving), self.gain(getting)
        if cost <= gain * EVEN:
            return ""
        needed = [spoken(item) for item, count in giving.items() if count > spare(state, item)]
        return f"a loss: {listed(giving)} is worth {cost:.0f} to you, and {listed(getting)} only {gain:.0f}" + (
            f"; you need the {needed[0]}" if needed else ""
        )

    def bid(self, who: str, buying: str = "", selling: str = "") -> tuple[Goods, Goods] | None:
        """The best trade up for something that they have shown, at even value: what to give, and what to get."""
        state, bids = self.state, []
        goods = {item: spare(state, item) for item in state.pack if selling in ("", item) and state.may("trade", item)}
        for ware in self.stalls[who].wares if who in self.stalls else ():
            if buying not in ("", ware) or state.memory.scarcity.find(f"stock:{who}:{ware}", state.now):
                continue
            for item, to_spare in goods.items():
                count = -(-state.value(ware) // state.value(item))
                upward = buying or state.value(ware) > state.value(item) or state.has(ware) < state.keep.get(ware, 0)
                if upward and item != ware and count <= to_spare and not self.objection({item: count}, {ware: 1}):
                    bids.append(({item: count}, {ware: 1}))
        return max(bids, key=lambda bid: self.gain(bid[1]) - self.cost(bid[0]), default=None)

    # News

    def retell(self, report: Report) -> Iterator[Event]:
        state = self.state
        if report.type == "wares":
            self.stalls.pop(report.who, None)
            self.stalls = dict(list(self.stalls.items())[-30:]) | {report.who: Stall(report.items, state.now)}
            yield Event("wares", f"{report.who} has {listed(report.items)}", report.who)
        elif report.type == "traded":
            self.trades += 1
            if stall := self.stalls.get(report.partner):
                left = {item: count - report.got.get(item, 0) for item, count in stall.wares.items()}
                self.stalls[report.partner] = replace(stall, wares={item: n for item, n in left.items() if n > 0})
            yield Event(
                "trade", f"Gave {report.partner} {listed(report.gave)} for {listed(report.got)}", report.partner
            )
        elif report.type == "declined":
            self._pass_over(report.who, report.item, "has no" if report.code == "no_stock" else "will not part with")
            yield Event("declined", f"{report.who} declined", report.who)

    def dealing_with(self, who: str) -> bool:
        """Whether this tick's frame holds wares, an offer or an answer of theirs."""
        reports = filter(None, map(read_report, self.state.frame.events))
        dealt = any(report.type != "said" and who in (report.who, report.partner) for report in reports)
        return dealt or bool(_offer_of(self.state, who))

    def _pass_over(self, who: str, item: str, why: str) -> None:
        lack = Lack(f"{who} {why} {spoken(item)}", "some time has passed", self.state.now + SOLD_OUT)
        self.state.memory.scarcity.lacks.put(f"stock:{who}:{item}", lack)

    def offered(self, offer: Offer) -> Event:
        given, asked = (
            sum(self.state.value(item) * n for item, n in goods.items()) for goods in (offer.give, offer.want)
        )
        terms = f"{listed(offer.give)} for your {listed(offer.want)}"
        if given < asked * SWINDLE:
            return Event("cheated", f"{offer.who} tried to swindle you: {terms}", offer.who)
        return Event("offer", f"{offer.who} offers {terms}", offer.who, not self.objection(offer.want, offer.give))

    # Options

    def stale(self, who: str) -> bool:
        return who not in self.stalls or self.state.now - self.stalls[who].when > TALK_AGAIN

    def _chat(self, person: Thing) -> Skill:
        outcome = yield from chase(self.state, person, 2)
        if outcome and person.kind != "player" and (outcome := (yield from attempt(f"talk {person.id}"))):
            for _ in range(5):  # wares, a hint and an offer come one after another
                yield None
        return outcome

    def talk(self, state: WorldState, intent: Intent) -> Option:
        if not (person := state.find(intent.noun or "dwarf", intent.number("ordinal", 1))):
            return missing(intent, intent.noun or "dwarf")
        why = f"{state.where(person.at)}" + (
            "; has tried to cheat you" if state.memory.events.grudge(person.name) else ""
        )
        return Option(f"talk_{tag(person)}", f"talk to {person.name}", intent, lambda: self._chat(person), why)

    def _haggle(self, person: Thing, giving: Goods, getting: Goods) -> Skill:
        state = self.state
        if not (outcome := (yield from chase(state, person, 2))):
            return outcome
        [(item, count)], [(ware, number)] = giving.items(), getting.items()
        trades, old = self.trades, _offer_of(state, person.name)
        events = yield f"offer {person.id} {count} {item} for {number} {ware}"
        for _ in range(PONDERING * (6 if person.kind == "player" else 1)):
            counter = _offer_of(state, person.name)
            if self.trades > trades:
                return DONE
            if answer := next((event for event in events if event.kind in ("refused", "declined")), None):
                return Outcome(End.REFUSED, answer.text)
            if counter and counter != old and ware in counter.give:
                option = self.accept(state, Intent("accept", person.name))
                if not option.withheld:
                    return (yield from option.skill())
                self._pass_over(person.name, ware, "asks too much for")
                yield f"decline {person.id}"
                return Outcome(End.REFUSED, option.withheld)
            events = yield None
        return Outcome(End.TIMED_OUT, f"{person.name} gave no answer")

    def _deal(self, person: Thing, intent: Intent) -> Skill:
        if person.name not in self.stalls and not (outcome := (yield from self._chat(person))):
            return outcome
        asking = intent.number("asking", 1)
        for bought in range(asking):
            outcome = Outcome(End.REFUSED, f"{person.name} has nothing that you can buy without loss")
            if bid := self.bid(person.name, intent.args.get("for", ""), intent.noun):
                outcome = yield from self._haggle(self.state.being(person.id) or person, *bid)
            if not outcome:
                return replace(outcome, detail=f"bought {bought} of {asking}; {outcome.detail}") if bought else outcome
        return DONE

    def trade(self, state: WorldState, intent: Intent) -> Option:
        """On the terms given (noun, `count`, `for`, `asking`); where they are left open, on the best to be had."""
        who, ware = intent.args.get("to", "dwarf"), intent.args.get("for", "")
        if not (person := state.find(who)):
            return missing(intent, who)
        if reason := state.forbidden("trade", person.name) or state.forbidden("trade", person.kind):
            return impossible(intent, reason, "the rule is lifted")
        option = Option(f"trade_{tag(person)}", f"trade with {person.name}", intent, lambda: self._deal(person, intent))
        if intent.noun and ware and ("count" in intent.args or person.kind == "player"):
            count = state.has(intent.noun) if intent.args.get("count") == "all" else intent.number("count", 1)
            giving, getting = {intent.noun: count}, {ware: intent.number("asking", 1)}
            option = option.but(skill=lambda: self._haggle(person, giving, getting), spends=(intent.noun,))
            reason = self.objection(giving, getting)
            return option.withhold(reason) if reason else option
        if bid := self.bid(person.name, ware, intent.noun):
            return option.but(why=f"{listed(bid[0])} for {listed(bid[1])}", spends=tuple(bid[0]))
        if ware and (lack := state.memory.scarcity.find(f"stock:{person.name}:{ware}", state.now)):
            return option.withhold(lack.reason, lack.until)
        if person.name in self.stalls or person.kind == "player":
            return option.withhold("no trade for their wares would be without loss", "you have more to spare")
        return option

    def accept(self, state: WorldState, intent: Intent) -> Option:
        """An offer is accepted as a `trade`, so that a rule against trading covers it."""
        offer = _offer_of(state, intent.noun)
        if not offer:
            return impossible(intent, "no such offer is open")
        option = Option(
            f"accept_{offer.who.lower()}",
            f"accept {offer.who}'s {listed(offer.give)} for your {listed(offer.want)}",
            Intent("accept", offer.who),
            lambda: attempt(f"accept {offer.who}"),
            spends=tuple(offer.want),
        )
        trader = state.find(offer.who)
        if not all(state.may("trade", noun) for noun in (*offer.want, trader.kind if trader else "")):
            return option.withhold("a standing rule forbids that trade", "the rule is lifted")
        reason = self.objection(offer.want, offer.give)
        return option.withhold(reason, "a better offer comes") if reason else option

    def decline(self, state: WorldState, intent: Intent) -> Option:
        if not (offer := _offer_of(state, intent.noun)):
            return impossible(intent, "no such offer is open")
        return Option(
            f"decline_{offer.who.lower()}",
            f"decline {offer.who}'s offer",
            intent,
            lambda: attempt(f"decline {offer.who}"),
        )


def _offer_of(state: WorldState, who: str) -> Offer | None:
    return next((offer for offer in state.frame.offers if who in ("", offer.who)), None)
