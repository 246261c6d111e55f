"""The realm behind the Game interface."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent.core.game import Aim, Observation
from agent.core.option import Option, best_first
from agent.core.relations import STEPS, shifted
from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.protocol import events
from agent.games.protocol.client import ProtocolClient
from agent.games.protocol.frames import Report
from agent.games.realm import extras, hints, house, offers, verbs
from agent.games.realm.adapters import hero_of
from agent.games.realm.aims import Pursuit
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting import making
from agent.games.tiles.crafting.pack import larder, listed
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.describe import recipe_line
from agent.games.tiles.nouns import nouns_of
from agent.games.tiles.snapshot import Snapshot
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.memory.journal import Topic
from agent.rpg.hero import Hero

GREETING = 70  # characters remembered
WORTH_NEWS = 20  # the value of a vein whose finding wakes the model


class RealmGame(ProtocolClient):
    name = "realm"
    registry = verbs.VERBS
    lingers = 8.0
    state_class = RealmState
    state: RealmState
    _rare_veins: Sequence[str] = ()
    _surveyed: object = None  # the ground and the beliefs from which those were found

    @property
    def hero(self) -> Hero:
        return hero_of(self.state)

    def arrive(self) -> None:
        self.pursue(self.aim)

    def pursue(self, aim: str) -> None:
        self.aim, self.pursuit = aim, Pursuit(self.state, aim)

    # News

    def retell(self, report: Report) -> Iterator[Event]:
        yield from self.state.market.retell(report)
        for event in events.retell(self.state, report):
            if event.kind == "death":
                yield replace(event, text=f"{event.text} Your goods lie in your corpse.")
            else:
                yield self._heard(event) if event.kind == "speech" and event.who != self.state.you.name else event

    def _heard(self, speech: Event) -> Event:
        """A hint that we can read needs no model. Other words may be one all the same."""
        rumour, people = hints.read_hint(self.state, speech.who, speech.text), self.memory.events.people
        if speech.who in people and any(it.type == "wares" and it.who == speech.who for it in self.reports):
            people.put(speech.who, replace(people[speech.who], said=speech.text[:GREETING].replace('"', "'")))
        if rumour and not rumour.heading and self._dealing_with(speech.who):
            return speech  # the patter that goes with a trade
        if rumour:
            self.memory.journal.note(Topic.WORDS, speech.who, speech.text, "", self.state.now)
            self.memory.cells.rumours.put(f"{rumour.subject} {rumour.who}" if rumour.heading else "words", rumour)
        return replace(speech, important=bool(rumour and not rumour.heading))

    def _dealing_with(self, who: str) -> bool:
        """Whether this tick's frame holds wares, an offer or an answer of theirs."""
        dealt = any(report.type != "said" and who in (report.who, report.partner) for report in self.reports)
        return dealt or bool(self.state.market.offer_of(who))

    def notice(self, before: Snapshot | None) -> Iterator[Event]:
        state = self.state
        yield from super().notice(before)
        for offer in state.frame.offers:
            if not before or offer not in before.offers:
                event = state.market.offered(offer)
                asks = offers.by_the_terms(state, offer) is None and not state.market.obstacle(offer.want, offer.give)
                yield replace(event, important=asks, data={"urgent": asks}) if state.market.is_players(offer) else event
        if self._surveyed != (survey := (state.map, state.map.version, state.beliefs.revision)):
            known, self._surveyed = self._rare_veins, survey
            rare = (vein for item, vein in state.sources.items() if state.value(item) >= WORTH_NEWS)
            self._rare_veins = list(filter(state.knows_of, rare))
            for vein in self._rare_veins:
                if before and vein not in known:
                    yield Event("found", f"Found a {spoken(vein)}", important=True)

    # The menu

    def aims(self) -> list[Aim]:
        return self.pursuit.aims()

    def achieved(self) -> bool:
        return self.pursuit.achieved()

    def recipe_tree(self) -> RecipeTree | None:
        return self.pursuit.recipe_tree()

    def tree_for(self, work: Intent) -> RecipeTree | None:
        return (
            house.makings(self.state, None)
            if work.noun == "house" or work.verb in ("wall", "enclose")
            else super().tree_for(work)
        )

    def steps(self) -> list[Option]:
        """A model makes its own trades, unless trading is its aim."""
        unasked = self.decided_by == "model" and self.aim != "trading"
        steps = [*self.confinement.escapes(), *self.pursuit.steps(brief=True)]
        return best_first(step for step in steps if not (unasked and step.intent.verb in ("trade", "accept")))

    def options(self) -> list[Option]:
        return [*self.confinement.escapes(), *self.pursuit.steps(), *extras.extras(self.state)]

    def reflexes(self) -> list[Option]:
        return list(extras.reflexes(self.state, self.decided_by))

    def presses(self) -> list[Option]:
        state = self.state
        scores = {"rest": 0}
        for point, step in STEPS.items():
            cell = shifted(state.at, step)
            ground = state.map.terrain(cell)
            if state.occupied(cell):
                scores[f"attack {point}"] = 3
            elif state.map.walkable(cell) and not state.landmarks.solid[cell]:
                scores[point] = 1
            elif ground and state.blows(ground):
                scores[f"gather {point}"] = 2
        scores |= {f"eat {item}": 0 for item in larder(state)}
        for name in self.rules.recipes:
            if (
                name in self.rules.items
                and next(making.craft(state, Intent("make", name)).skill(), "") == f"craft {name}"
            ):
                scores[f"craft {name}"] = 2
        return [self.command(line).but(score=score) for line, score in scores.items()]

    def holdings(self) -> Mapping[str, int]:
        market = self.state.market
        return {
            **super().holdings(),
            "wares seen": len([who for who in market.stalls if not market.stale(who)]),
        }

    def own_nouns(self) -> list[Noun]:
        return nouns_of(self.state, verbs.ALIASES) + verbs.nouns(self.state)

    # Showing

    def observe(self) -> Observation:
        seen, stalls = super().observe(), self.state.market.stalls
        wares = {f"{who} the ": f", has {listed(stall.wares)}" for who, stall in stalls.items()}
        people = tuple(
            line + "".join(has for who, has in wares.items() if line.startswith(who)) for line in seen.people
        )
        worth = tuple(f"{name} {item.value}" for name, item in self.rules.items.items() if "_mould" not in name)
        recipes = (*seen.recipes, f"worth: {', '.join(worth)}")
        if self.state.beliefs.doubted:
            return replace(seen, people=people, recipes=recipes)
        products = {name: recipe_line(name, recipe) for name, recipe in self.rules.recipes.items()}
        return replace(seen, people=people, recipes=recipes, products=products, worth=worth)

    def view(self) -> Mapping[str, Any]:
        return {**super().view(), "stalls": {who: stall.wares for who, stall in self.state.market.stalls.items()}}

    def situation(self) -> str:
        state, you = self.state, self.state.you
        ground = "in a cave" if state.map.terrain(state.at) == self.rules.terrain.get("floor") else "in the open"
        terms = "; ".join(price.wording(item) for item, price in offers.prices(state))
        stance = f"You stand {ground}, facing {you.facing}."
        return f"{stance} Your prices: {terms}." if terms else stance
