"""The realm behind the Game interface."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from agent.core.game import Aim, Login, Observation, key
from agent.core.intent import Intent, Noun, Verb
from agent.core.option import WAIT, Option, impossible
from agent.core.relations import STEPS, shifted
from agent.core.skill import DONE, Event, Skill
from agent.core.text import one_line, spoken
from agent.games.grid import combat, exploring, goods, making, moves, news, obtaining, telling
from agent.games.grid.client import GridClient
from agent.games.grid.frames import Report, Tick
from agent.games.grid.scene import Scene
from agent.games.realm import asides, hints, house, words
from agent.games.realm.aims import Pursuit
from agent.games.realm.barter import Market
from agent.memory import Memory

WORTH_NEWS = 20  # the value of a vein whose finding wakes the model


class RealmGame(GridClient):
    name = "realm"

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self.market: Market
        self.pursuit: Pursuit
        self._viewing = telling.Viewing()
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

    def steps(self) -> list[Option]:
        return self.pursuit.steps()

    def options(self) -> list[Option]:
        return [*self.steps(), *asides.asides(self.scene, self.market)]

    def reflexes(self) -> list[Option]:
        return list(asides.reflexes(self.scene))

    def presses(self) -> list[Option]:
        scene = self.scene
        keys = [key("rest")]
        for point, step in STEPS.items():
            cell = shifted(scene.at, step)
            ground = scene.atlas.terrain(cell)
            if scene.occupied(cell):
                keys.append(replace(key(f"attack {point}", 3), intent=Intent("fight")))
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
        scene = self.scene
        return {
            **scene.pack,
            **{f"{item} worn": 1 for item in scene.you.worn},
            **{f"{kind} built": count for kind, count in scene.built.items()},
            "cells seen": scene.atlas.refreshed,
            "foes slain": scene.slain,
            "wares seen": sum(not self.market.stale(who) for who in self.market.stalls),
        }

    # Orders

    def verbs(self) -> list[Verb]:
        return words.VERBS

    def nouns(self) -> list[Noun]:
        return words.nouns(self.scene)

    def option(self, intent: Intent) -> Option:
        obtain = partial(obtaining.obtain, leads=self.pursuit.leads)
        deeds: dict[str, Callable[[Scene, Intent], Option]] = {
            "go": moves.go,
            "follow": moves.follow,
            "explore": exploring.explore,
            "check": hints.check,
            "get": obtain,
            "gather": obtain,
            "make": obtain,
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
            "fight": combat.fight,
            "flee": combat.flee,
            "rest": combat.rest,
            "wait": lambda scene, intent: replace(WAIT),
        }
        if intent.verb not in deeds:
            return impossible(intent, "there is no such deed in the realm")
        return deeds[intent.verb](self.scene, intent)

    def _build(self, scene: Scene, intent: Intent) -> Option:
        return (house.build if intent.noun == "house" else obtaining.construct)(scene, intent, self.pursuit.leads)

    def _speak(self, scene: Scene, intent: Intent) -> Option:
        def skill() -> Skill:
            self.say(one_line(intent.args.get("text", "")))
            yield None
            return DONE

        return Option("say", "speak", intent, skill)

    # Showing

    def observe(self) -> Observation:
        scene, you, bill = self.scene, self.scene.you, self.pursuit.bill()
        sees, knows = telling.sights(scene)
        worn = f", with your {' and '.join(map(spoken, you.worn))} on" if you.worn else ""
        ground = "in a cave" if scene.atlas.terrain(scene.at) == self.rules.terrain.get("floor") else "in the open"
        return Observation(
            inventory=scene.pack,
            vitals={
                "health": (you.health, you.max_health),
                "food": (you.food, you.max_food),
                "pack": (you.capacity - scene.room, you.capacity),
            },
            situation=f"You stand {ground}, facing {you.facing}{worn}.",
            sees=sees,
            knows=knows,
            needs=tuple(f"{count} {spoken(name)}" for name, count in bill.short.items() if name != self.aim)
            if bill
            else (),
            tree=asdict(bill.tree) if bill else None,
            recipes=tuple(telling.recipe_lines(scene)),
        )

    def view(self) -> Mapping[str, Any]:
        return self._viewing.view(self.scene)
