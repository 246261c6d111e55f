"""What one hero is shown on one tick."""

from agent.servers.realm.goods import contents_show
from agent.servers.realm.land import Land
from agent.servers.realm.things import Being, Fixture, Hero, Thing
from agent.servers.world import Frame


def tick_frame(land: Land, hero: Hero, ack: int) -> Frame:
    radius = land.sight(hero)
    glyphs, things = land.survey(hero.at, radius)
    text, width = glyphs.tobytes().decode(), len(glyphs)
    events, hero.events = hero.events, []
    return {
        "type": "tick",
        "tick": land.now,
        "ack": ack,
        "you": {
            "name": hero.name,
            "at": list(hero.at),
            "facing": hero.facing,
            "health": hero.health,
            "max_health": hero.max_health,
            "food": hero.food,
            "max_food": land.rules.hero.food,
            "pack": dict(hero.items),
            "capacity": land.rules.hero.pack,
            "worn": list(hero.worn),
            "milestones": dict(hero.milestones),
        },
        "view": {
            "at": [hero.at[0] - radius, hero.at[1] - radius],
            "rows": [text[start : start + width] for start in range(0, len(text), width)],
        },
        "things": [_shown(land, hero, thing) for thing in things if thing is not hero],
        "offers": [
            {"from": maker.called, "give": dict(offer.give), "want": dict(offer.want), "expires": offer.expires}
            for offer in land.offers
            if offer.taker == hero.id and (maker := land.being(offer.maker))
        ],
        "events": events,
    }


def _shown(land: Land, hero: Hero, thing: Thing) -> Frame:
    shown: Frame = {"id": thing.id, "kind": thing.kind, "at": list(thing.at)}
    if thing.name:
        shown["name"] = thing.name
    if isinstance(thing, Being):
        shown.update(facing=thing.facing, health=thing.health, max_health=thing.max_health)
    elif isinstance(thing, Fixture):
        if contents_show(land, hero, thing):
            shown["items"] = dict(thing.items)
        if land.is_container(thing):
            shown["burning"] = max(thing.ready - land.now, 0)
    return shown
