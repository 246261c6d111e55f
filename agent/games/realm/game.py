"""The realm behind the Game interface."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from agent.core.game import Aim, Login, key
from agent.core.intent import Intent, Noun, Verb
from agent.core.option import Option, best_first
from agent.core.relations import STEPS, shifted
from agent.core.skill import DONE, Event, Skill
from agent.core.text import one_line, spoken
from agent.games.protocol import events
from agent.games.protocol.frames import Report, Tick
from agent.games.realm import extras, hints, house, verbs
from agent.games.realm.aims import Pursuit
from agent.games.realm.barter import Market
from agent.games.tiles import combat, goods, making, moves, obtaining
from agent.games.tiles.game import Deed, TileGame
from agent.games.tiles.recipe_tree import RecipeTree
from agent.games.tiles.state import WorldState
from agent.games.tiles.verbs import nouns_of, verbs_of
from agent.memory import Memory

WORTH_NEWS = 20  # the value of a vein whose finding wakes the model


class RealmGame(TileGame):
    name = "realm"

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self.market: Market
        self.pursuit: Pursuit
        self._rare_veins: list[str] = []

    def arrive(self) -> None:
        self.market = Market(self.state)
        self.pursue(self.aim)

    def pursue(self, aim: str) -> None:
        self.aim, self.pursuit = aim, Pursuit(self.state, self.market, aim)

    # News

    def retell(self, report: Report) -> Iterator[Event]:
        yield from self.market.retell(report)
        for event in events.retell(self.state, report):
            if event.kind == "death":
                yield replace(event, text=f"{event.text} Your goods lie in your corpse.")
            else:
                yield self._heard(event) if event.kind == "speech" and event.who != self.state.you.name else event

    def _heard(self, speech: Event) -> Event:
        """A hint that we can read needs no model. Other words may be one all the same."""
        rumour = hints.read_hint(self.state, speech.who, speech.text)
        if rumour and not rumour.heading and self.market.dealing_with(speech.who):
            return speech  # the patter that goes with a trade
        if rumour:
            self.memory.cells.rumours.put(f"{rumour.subject} {rumour.who}" if rumour.heading else "words", rumour)
        return replace(speech, important=bool(rumour and not rumour.heading))

    def notice(self, before: Tick | None) -> Iterator[Event]:
        state = self.state
        yield from super().notice(before)
        yield from (
            self.market.offered(offer) for offer in state.frame.offers if not before or offer not in before.offers
        )
        rare = [
            vein for item, vein in state.sources.items() if state.value(item) >= WORTH_NEWS and state.knows_of(vein)
        ]
        if before:
            yield from (
                Event("found", f"Found a {spoken(vein)}", important=True)
                for vein in rare
                if vein not in self._rare_veins
            )
        self._rare_veins = rare

    # The menu

    def aims(self) -> list[Aim]:
        return self.pursuit.aims()

    def achieved(self) -> bool:
        return self.pursuit.achieved()

    def recipe_tree(self) -> RecipeTree | None:
        return self.pursuit.recipe_tree()

    def leads(self, tree: RecipeTree) -> Iterator[Option]:
        return self.pursuit.leads(tree)

    def steps(self) -> list[Option]:
        return best_first(self.pursuit.steps(brief=True))

    def options(self) -> list[Option]:
        in_hand = self.state.keep
        options = [*self.pursuit.steps(), *extras.extras(self.state, self.market)]
        self.state.keep = in_hand  # drawing up the menu must not change what an order's work may drop
        return options

    def reflexes(self) -> list[Option]:
        return list(extras.reflexes(self.state))

    def presses(self) -> list[Option]:
        state = self.state
        keys = [key("rest")]
        for point, step in STEPS.items():
            cell = shifted(state.at, step)
            ground = state.map.terrain(cell)
            if state.occupied(cell):
                keys.append(key(f"attack {point}", 3).but(intent=Intent("fight")))
            elif state.map.walkable(cell) and not state.landmarks.solid[cell]:
                keys.append(key(point, 1))
            elif ground and state.blows(ground):
                keys.append(key(f"gather {point}", 2))
        keys += [key(f"eat {item}") for item in goods.larder(state)]
        for name in self.rules.recipes:
            command = (
                next(making.craft(state, Intent("make", name)).skill(), None) if name in self.rules.items else None
            )
            keys += [key(command, 2)] if command and command.startswith("craft") else []
        return keys

    def holdings(self) -> Mapping[str, int]:
        return {**super().holdings(), "wares seen": sum(not self.market.stale(who) for who in self.market.stalls)}

    # Orders

    def verbs(self) -> list[Verb]:
        return verbs_of(verbs.TABLE)

    def nouns(self) -> list[Noun]:
        return nouns_of(self.state, verbs.ALIASES) + verbs.nouns(self.state)

    def deeds(self) -> dict[str, Deed]:
        return super().deeds() | {
            "check": hints.check,
            "go": self._go,
            "build": self._build,
            "dismantle": making.dismantle,
            "take": goods.take,
            "loot": goods.loot,
            "drop": goods.drop,
            "put": goods.put,
            "give": goods.give,
            "equip": goods.equip,
            "unequip": goods.unequip,
            "eat": goods.eat,
            "examine": goods.examine,
            "talk": self.market.talk,
            "trade": self.market.trade,
            "accept": self.market.accept,
            "decline": self.market.decline,
            "say": self._speak,
            "rest": combat.rest,
        }

    def _go(self, state: WorldState, intent: Intent) -> Option:
        centre = house.site(state) if intent.noun == "house" else None
        return moves.go(state, intent.having({"x": str(centre[0]), "y": str(centre[1])}) if centre else intent)

    def _build(self, state: WorldState, intent: Intent) -> Option:
        return (house.build if intent.noun == "house" else obtaining.construct)(state, intent, self.pursuit.leads)

    def _speak(self, state: WorldState, intent: Intent) -> Option:
        def skill() -> Skill:
            self.say(one_line(intent.args.get("text", "")))
            yield None
            return DONE

        return Option("say", "speak", intent, skill)

    # Showing

    def vitals(self) -> dict[str, tuple[int, int]]:
        capacity = self.state.you.capacity
        return super().vitals() | {"pack": (capacity - self.state.room, capacity)}

    def situation(self) -> str:
        state, you = self.state, self.state.you
        worn = f", with your {' and '.join(map(spoken, you.worn))} on" if you.worn else ""
        ground = "in a cave" if state.map.terrain(state.at) == self.rules.terrain.get("floor") else "in the open"
        return f"You stand {ground}, facing {you.facing}{worn}."
