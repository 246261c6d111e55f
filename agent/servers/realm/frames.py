"""What one hero is shown on one tick."""

from agent.servers.realm.goods import contents_visible
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Being, Fixture, Hero, Thing
from agent.servers.world import Frame


def tick_frame(realm: RealmState, hero: Hero, ack: int) -> Frame:
    radius = realm.sight(hero)
    glyphs, things = realm.field_of_view(hero.at, radius)
    text, width = glyphs.tobytes().decode(), len(glyphs)
    events, hero.events = hero.events, []
    return {
        "type": "tick",
        "tick": realm.now,
        "ack": ack,
        "you": {
            "name": hero.name,
            "at": list(hero.at),
            "facing": hero.facing,
            "health": hero.health,
            "max_health": hero.max_health,
            "food": hero.food,
            "max_food": realm.rules.hero.food,
            "pack": dict(hero.items),
            "capacity": realm.rules.hero.pack,
            "worn": list(hero.worn),
            "milestones": dict(hero.milestones),
        },
        "view": {
            "at": [hero.at[0] - radius, hero.at[1] - radius],
            "rows": [text[start : start + width] for start in range(0, len(text), width)],
        },
        "things": [_thing_frame(realm, hero, thing) for thing in things if thing is not hero],
        "offers": [
            {"from": maker.called, "give": dict(offer.give), "want": dict(offer.want), "expires": offer.expires}
            for offer in realm.offers
            if offer.taker == hero.id and (maker := realm.being(offer.maker))
        ],
        "events": events,
    }


def _thing_frame(realm: RealmState, hero: Hero, thing: Thing) -> Frame:
    shown: Frame = {"id": thing.id, "kind": thing.kind, "at": list(thing.at)}
    if thing.name:
        shown["name"] = thing.name
    if isinstance(thing, Being):
        shown.update(facing=thing.facing, health=thing.health, max_health=thing.max_health)
    elif isinstance(thing, Fixture):
        if contents_visible(realm, hero, thing):
            shown["items"] = dict(thing.items)
        if realm.is_container(thing):
            shown["burning"] = max(thing.ready - realm.now, 0)
    return shown
