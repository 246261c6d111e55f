"""Adding, moving and counting goods."""

from agent.core.text import spoken
from agent.servers.realm.things import Goods, Hero, Refused, Thing


def add(goods: Goods, more: Goods) -> None:
    for item, count in more.items():
        goods[item] = goods.get(item, 0) + count


def remove(holder: Thing, goods: Goods) -> None:
    for item, count in goods.items():
        holder.items[item] -= count
        if not holder.items[item]:
            del holder.items[item]
            if isinstance(holder, Hero) and item in holder.worn:
                holder.worn.remove(item)


def move(goods: Goods, giver: Thing, taker: Thing) -> None:
    remove(giver, goods)
    add(taker.items, goods)


def lacking(have: Goods, needs: Goods) -> Goods:
    return {item: count - have.get(item, 0) for item, count in needs.items() if have.get(item, 0) < count}


def require(holder: Thing, needs: Goods, **details: object) -> None:
    if missing := lacking(holder.items, needs):
        who = "You lack" if isinstance(holder, Hero) else f"The {spoken(holder.kind)} lacks"
        raise Refused("missing", f"{who} {listed(missing)}.", missing=missing, **details)


def total(goods: Goods) -> int:
    return sum(goods.values())


def listed(goods: Goods) -> str:
    return ", ".join(f"{count} {spoken(item)}" for item, count in goods.items()) or "nothing"
