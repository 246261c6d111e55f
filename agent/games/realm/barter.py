"""Trading with dwarves and players."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.realm.adapters import hero_of
from agent.games.realm.adapters.social import EARSHOT, chat
from agent.games.realm.bargains import MARKUP, completes, is_about, is_bearable, meets, planned_for
from agent.games.realm.market import EVEN, PLENTIFUL, WANTED, Goods
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting.pack import is_essential, listed
from agent.games.tiles.moves import chase
from agent.games.tiles.snapshot import Offer, Thing
from agent.games.tiles.state import NEW
from agent.games.tiles.targets import missing, tag
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for
from agent.rpg.verbs import option_for
from agent.rpg.verbs.seeking import after_search

PONDERING = {"player": 60, "dwarf": 10}  # ticks for which an answer is awaited


def talk(state: RealmState, name: str) -> Option:
    return option_for(hero_of(state), Intent("talk", name))


def look_for(state: RealmState, name: str) -> Option:
    return option_for(hero_of(state), Intent("find", name))


def _payable(state: RealmState, item: str) -> int:
    kept = 1 if is_essential(state, item, state.has(item)) else 0
    return state.has(item) - max(kept, state.must_keep(item))


def _limit(state: RealmState, giving: Goods, getting: Goods) -> Goods:
    """The most that the hero will pay, if it is asked for more than it offers."""
    [(item, count)] = giving.items()
    if state.work.for_stranger:
        return giving
    bearable = int(state.market.worth(getting) * max(MARKUP, WANTED / PLENTIFUL * EVEN) / state.value(item))
    return {item: max(count, min(bearable, _payable(state, item)))}


def _haggle(state: RealmState, person: Thing, giving: Goods, getting: Goods, limit: Goods) -> Skill:
    if not (outcome := (yield from chase(state, person, EARSHOT))):
        return outcome
    made = state.frame.tick
    try:
        return (yield from _bargain(state, person, giving, getting, limit))
    except GeneratorExit:  # the step is cancelled, but the other could still accept
        if person.kind == "player":
            state.market.abandoned = person.id, made
        raise


def _bargain(state: RealmState, person: Thing, giving: Goods, getting: Goods, limit: Goods) -> Skill:
    market = state.market
    [(item, count)], [(ware, number)] = giving.items(), getting.items()
    trades, old = market.trades_with[person.name], market.offer_of(person.name)
    events = yield f"offer {person.id} {count} {item} for {number} {ware}"
    for _ in range(PONDERING.get(person.kind, PONDERING["dwarf"])):
        counter = market.offer_of(person.name)
        if market.trades_with[person.name] > trades:
            return DONE
        if answer := next((event for event in events if event.kind in ("refused", "declined")), None):
            return Outcome(End.REFUSED, answer.text)
        if counter and counter != old and ware in counter.give:
            told_to = state.work.step and state.work.step.verb == "trade"
            bearable = told_to and market.worth(counter.want) <= market.worth(counter.give) * MARKUP
            objection = (market.obstacle if bearable else market.objection)(counter.want, counter.give)
            if any(asked > limit.get(name, 0) for name, asked in counter.want.items()):
                objection = objection or "which is more than you can spare for it"
            if not objection:
                return (yield from _shake_hands(state, counter))
            market.pass_over(person.name, ware, "asks too much for")
            yield f"decline {person.id}"
            return Outcome(End.REFUSED, f"{person.name} asks {listed(counter.want)}, {objection}")
        events = yield None
    return Outcome(End.TIMED_OUT, f"{person.name} gave no answer")


def _bid(state: RealmState, person: Thing, intent: Intent) -> tuple[Goods, Goods] | None:
    ware = intent.args.get("for", "")
    terms = person.name, ware, intent.noun
    return state.market.bid(*terms) or (state.market.bid(*terms, firm=True) if ware else None)


def _deal(state: RealmState, person: Thing, intent: Intent) -> Skill:
    """One trade, on the best terms to be had."""
    if person.name not in state.market.stalls and not (outcome := (yield from chat(state, person))):
        return outcome
    if bid := _bid(state, person, intent):
        return (yield from _haggle(state, state.being(person.id) or person, *bid, _limit(state, *bid)))
    return Outcome(End.REFUSED, f"{person.name} has nothing that you can buy without loss")


def trade(state: RealmState, intent: Intent) -> Option:
    """On the terms given (noun, `count`, `for`, `asking`); where they are left open, on the best to be had."""
    who, ware, market = intent.args.get("to", "dwarf"), intent.args.get("for", ""), state.market
    if not (person := state.find(who)):
        hero = hero_of(state)
        if hero.navigator.can_find(who):
            return as_option_for(intent, after_search(hero, who))
        return missing(state, intent, who).but(lacks=Intent("find", who) if who == "dwarf" else None)
    option = Option(f"trade_{tag(person)}", intent.order, intent, lambda: _deal(state, person, intent))
    option = option.but(concerns=(person.kind, person.name))
    if (offer := market.offer_of(person.name)) and meets(state, offer, intent):  # there is no need to ask
        option = option.but(skill=lambda: _shake_hands(state, offer), spends=offer.want)
        return _if_it_can_pay(state, option, offer.want, offer.give)
    if person.kind == "player" and "count" not in intent.args and (theirs := _on_their_terms(state, person, option)):
        return theirs
    if intent.noun and ware and ("count" in intent.args or person.kind == "player"):
        count = state.has(intent.noun) if intent.args.get("count") == "all" else intent.number("count", 1)
        giving, getting = {intent.noun: count}, {ware: intent.number("asking", 1)}
        limit = _limit(state, giving, getting)
        option = option.but(skill=lambda: _haggle(state, person, giving, getting, limit), spends=limit)
        return _if_it_can_pay(state, option, giving, getting).advise(market.loss(giving, getting))
    if person.kind == "player" and (theirs := _on_their_terms(state, person, option)):
        return theirs
    if bid := _bid(state, person, intent):
        return option.but(why=f"{listed(bid[0])} for {listed(bid[1])}", spends=_limit(state, *bid))
    lack = ware and state.memory.scarcity.find(f"stock:{person.name}:{ware}", state.now)
    is_sold_out = lack or (ware and person.name in market.stalls and ware not in market.stalls[person.name].wares)
    if is_sold_out and who == "dwarf":  # any will do
        option = option.but(lacks=Intent("talk", f"{NEW}dwarf"))
    if lack:
        return option.withhold(lack.reason, lack.until)
    if person.name in market.stalls or person.kind == "player":
        return option.withhold(
            "they have shown none, or you have nothing to spare for it; name the terms", "you can spare more"
        )
    if state.work.step:  # what it will cost is known only once the wares are
        first = talk if state.being(person.id) else look_for
        return option.but(parts=lambda: [first(state, person.name)])
    return option.but(spends={item: count for item in state.pack if (count := _payable(state, item))})


def _if_it_can_pay(state: RealmState, option: Option, giving: Goods, getting: Goods) -> Option:
    short = [(item, count - state.has(item)) for item, count in giving.items() if count > state.has(item)]
    fetching = [Intent("get", item, {"count": str(count)}) for item, count in short]
    return option.withhold(state.market.obstacle(giving, getting)).but(lacks=next(iter(fetching), None))


def _on_their_terms(state: RealmState, player: Thing, option: Option) -> Option | None:
    """A player shows no wares, so a price that is left open is the one that they last named."""
    step, terms = option.intent, state.market.terms.get(player.name)
    if not terms and state.work.step and state.is_new(player) and not (step.noun and "for" in step.args):
        asking = Option(f"ask_{tag(player)}", f"talk to {player.name}", Intent("talk", player.name))
        return option.but(parts=lambda: [asking.but(skill=lambda: _hear_out(state, player))])
    if not terms or not is_about(terms, step):
        return None
    giving, getting = terms.want, terms.give
    if not is_bearable(state, terms, step):
        order = f"trade {listed(giving)} for {listed(getting)} with {player.name}"
        return option.withhold(f'that is dearer than you would agree to unasked; "{order}" takes their terms')
    option = option.but(skill=lambda: _haggle(state, player, giving, getting, giving), spends=giving)
    return _if_it_can_pay(state, option, giving, getting)


def _hear_out(state: RealmState, player: Thing) -> Skill:
    outcome = yield from chat(state, player)
    for _ in range(PONDERING["player"] if outcome else 0):
        if player.name in state.market.terms:
            break
        yield None
    return outcome


def bought(state: RealmState, intent: Intent) -> int | None:
    """Terms that are spelled out make one trade. "Buy 3 bread" may take three."""
    open_terms = "for" in intent.args and "count" not in intent.args
    return state.has(intent.args["for"]) if open_terms else None


def _shake_hands(state: RealmState, offer: Offer) -> Skill:
    person = state.find(offer.who)
    if person and not (outcome := (yield from chase(state, person, EARSHOT + 1))):
        return outcome
    if state.market.offer_of(offer.who) != offer:
        return Outcome(End.REFUSED, f"{offer.who}'s offer has lapsed or changed")
    trades = state.market.trades_with[offer.who]
    if not (outcome := (yield from attempt(f"accept {offer.who}"))):
        return outcome
    if state.market.trades_with[offer.who] == trades:
        return Outcome(End.REFUSED, f"{offer.who} did not make the trade")
    return DONE


def accept(state: RealmState, intent: Intent) -> Option:
    if not (offer := state.market.offer_of(intent.noun)):
        return impossible(intent, "no such offer is open")
    trader = state.find(offer.who)
    option = Option(
        f"accept_{offer.who.lower()}",
        f"accept {offer.who}'s offer",
        Intent("accept", offer.who),
        lambda: _shake_hands(state, offer),
        f"{listed(offer.give)} for your {listed(offer.want)}",
        spends=offer.want,
        concerns=(*offer.want, *([trader.kind] if trader else [])),
    )
    if forbidden := [item for item in offer.give if not state.may("get", item)]:
        return option.withhold(state.rule_against("get", forbidden[0]), "the rule is lifted")
    if step := planned_for(state, offer):
        why = f"{option.why}, which is what the step '{step.order}' is after"
        option = option.but(why=why, fulfils=step if completes(offer, step) else None)
    option = option.withhold(state.market.obstacle(offer.want, offer.give), "a better offer comes")
    return option.advise(state.market.drawback(offer), "a better offer comes")


def decline(state: RealmState, intent: Intent) -> Option:
    if not (offer := state.market.offer_of(intent.noun)):
        return impossible(intent, "no such offer is open")
    who = offer.who
    return Option(
        f"decline_{who.lower()}", f"decline {who}'s offer", Intent("decline", who), lambda: attempt(f"decline {who}")
    )
