"""The realm behind the Game interface."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from agent.core.game import Aim, Login, key
from agent.core.intent import Intent, Noun, Verb
from agent.core.option import Option, best_first
from agent.core.relations import STEPS, shifted
from agent.core.skill import DONE, Event, Skill
from agent.core.text import one_line, spoken
from agent.games.grid import combat, goods, making, moves, news, obtaining
from agent.games.grid.bill import Bill
from agent.games.grid.frames import Report, Tick
from agent.games.grid.game import Deed, GridGame
from agent.games.grid.scene import Scene
from agent.games.grid.words import nouns_of, verbs_of
from agent.games.realm import asides, hints, house, words
from agent.games.realm.aims import Pursuit
from agent.games.realm.barter import Market
from agent.memory import Memory

WORTH_NEWS = 20  # the value of a vein whose finding wakes the model


class RealmGame(GridGame):
    name = "realm"

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self.market: Market
        self.pursuit: Pursuit
        self._rare_veins: list[str] = []

    def arrive(self) -> None:
        self.market = Market(self.scene)
        self.pursue(self.aim)

    def pursue(self, aim: str) -> None:
        self.aim, self.pursuit = aim, Pursuit(self.scene, self.market, aim)

    # News

    def retell(self, report: Report) -> Iterator[Event]:
        yield from self.market.retell(report)
        for event in news.retell(self.scene, report):
            if event.kind == "death":
                yield replace(event, text=f"{event.text} Your goods lie in your corpse.")
            else:
                yield self._heard(event) if event.kind == "speech" and event.who != self.scene.you.name else event

    def _heard(self, speech: Event) -> Event:
        """A hint that we can read needs no model. Other words may be one all the same."""
        rumour = hints.read_hint(self.scene, speech.who, speech.text)
        if rumour and not rumour.heading and self.market.dealing_with(speech.who):
            return speech  # the patter that goes with a trade
        if rumour:
            self.memory.cells.rumours.put(f"{rumour.subject} {rumour.who}" if rumour.heading else "words", rumour)
        return replace(speech, important=bool(rumour and not rumour.heading))

    def notice(self, before: Tick | None) -> Iterator[Event]:
        scene = self.scene
        yield from super().notice(before)
        yield from (
            self.market.offered(offer) for offer in scene.frame.offers if not before or offer not in before.offers
        )
        rare = [
            vein for item, vein in scene.sources.items() if scene.value(item) >= WORTH_NEWS and scene.knows_of(vein)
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

    def bill(self) -> Bill | None:
        return self.pursuit.bill()

    def leads(self, bill: Bill) -> Iterator[Option]:
        return self.pursuit.leads(bill)

    def steps(self) -> list[Option]:
        return best_first(self.pursuit.steps(brief=True))

    def options(self) -> list[Option]:
        in_hand = self.scene.keep
        options = [*self.pursuit.steps(), *asides.asides(self.scene, self.market)]
        self.scene.keep = in_hand  # drawing up the menu must not change what an order's work may drop
        return options

    def reflexes(self) -> list[Option]:
        return list(asides.reflexes(self.scene))

    def presses(self) -> list[Option]:
        scene = self.scene
        keys = [key("rest")]
        for point, step in STEPS.items():
            cell = shifted(scene.at, step)
            ground = scene.atlas.terrain(cell)
            if scene.occupied(cell):
                keys.append(key(f"attack {point}", 3).but(intent=Intent("fight")))
            elif scene.atlas.walkable(cell) and not scene.landmarks.solid[cell]:
                keys.append(key(point, 1))
            elif ground and scene.blows(ground):
                keys.append(key(f"gather {point}", 2))
        keys += [key(f"eat {item}") for item in goods.larder(scene)]
        for name in self.rules.recipes:
            command = (
                next(making.craft(scene, Intent("make", name)).skill(), None) if name in self.rules.items else None
            )
            keys += [key(command, 2)] if command and command.startswith("craft") else []
        return keys

    def holdings(self) -> Mapping[str, int]:
        return {**super().holdings(), "wares seen": sum(not self.market.stale(who) for who in self.market.stalls)}

    # Orders

    def verbs(self) -> list[Verb]:
        return verbs_of(words.TABLE)

    def nouns(self) -> list[Noun]:
        return nouns_of(self.scene, words.ALIASES) + words.nouns(self.scene)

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

    def _go(self, scene: Scene, intent: Intent) -> Option:
        centre = house.site(scene) if intent.noun == "house" else None
        return moves.go(scene, intent.having({"x": str(centre[0]), "y": str(centre[1])}) if centre else intent)

    def _build(self, scene: Scene, intent: Intent) -> Option:
        return (house.build if intent.noun == "house" else obtaining.construct)(scene, intent, self.pursuit.leads)

    def _speak(self, scene: Scene, intent: Intent) -> Option:
        def skill() -> Skill:
            self.say(one_line(intent.args.get("text", "")))
            yield None
            return DONE

        return Option("say", "speak", intent, skill)

    # Showing

    def vitals(self) -> dict[str, tuple[int, int]]:
        capacity = self.scene.you.capacity
        return super().vitals() | {"pack": (capacity - self.scene.room, capacity)}

    def situation(self) -> str:
        scene, you = self.scene, self.scene.you
        worn = f", with your {' and '.join(map(spoken, you.worn))} on" if you.worn else ""
        ground = "in a cave" if scene.atlas.terrain(scene.at) == self.rules.terrain.get("floor") else "in the open"
        return f"You stand {ground}, facing {you.facing}{worn}."
