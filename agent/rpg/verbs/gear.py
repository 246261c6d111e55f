"""Putting gear on, and taking it off."""

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Carried
from agent.language.verbs import Verb
from agent.rpg.capabilities import Inventory, Item
from agent.rpg.deeds import cannot, deed
from agent.rpg.hero import Hero
from agent.rpg.verbs.parting import or_fetched


def equip(hero: Hero, intent: Intent) -> Option:
    item = hero.item(intent.noun)
    if not item:
        return or_fetched(hero, intent, cannot(f"you carry no {spoken(intent.noun)}", "you have one"))
    if item.in_use >= item.at_once:
        return deed(_already, advice="it is in use already")
    return _checked(hero, hero.inventory.equip(item), item)


def unequip(hero: Hero, intent: Intent) -> Option:
    item = hero.item(intent.noun)
    if not item or not item.in_use:
        return cannot(f"you use no {spoken(intent.noun)}")
    return _checked(hero, hero.inventory.unequip(item), item)


def _already() -> Skill:
    yield None
    return Outcome(End.DONE, "it was in use already")


def _checked(hero: Hero, option: Option, before: Item) -> Option:
    """Servers refuse in words of their own, or in none. Gear that is renamed by its use is taken on trust."""

    def skill() -> Skill:
        if not (outcome := (yield from option.skill())):
            return outcome
        item = hero.item(before.name)
        unchanged = item and item.in_use == before.in_use
        return Outcome(End.REFUSED, outcome.detail or "the server left it as it was") if unchanged else DONE

    return option.but(skill=skill)


VERBS = (
    Verb(
        "equip",
        "Wield, wear or hold an item.",
        needs=(Inventory,),
        params=(Carried(),),
        effect=Effect.REFITS,
        option=equip,
        usage="wear ITEM",
    ),
    Verb(
        "unequip",
        "Stop wielding or wearing an item.",
        needs=(Inventory,),
        params=(Carried(),),
        effect=Effect.REFITS,
        option=unequip,
        usage="take off ITEM",
    ),
)
