"""Each shared verb, ordered in words in every family of games, and checked by the server's own account."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest

from agent.rpg.verbs import SHARED
from tests.conformance.ground import STOCK


@dataclass(frozen=True)
class Case:
    order: str
    level: Callable  # by the server's account. The order raises it
    by: int = 1
    spends: str = ""  # which of the ground's words
    favour: bool = False  # a stranger may have it done
    scene: Callable = lambda ground: None
    needs: str = ""  # a word that the ground must have


def after(*orders):
    def scene(ground):
        for order in orders:
            ground.obey(order.format(g=ground))

    return scene


def friend_gone(ground):
    ground.send_friend_away()
    ground.play(lambda: not ground.is_with_friend())


def in_shop(ground):
    ground.visit_shop()


def at_range(ground):
    ground.visit_range()


def as_caster(ground):
    ground.visit_range()
    ground.obey(f"learn {ground.spell}")


def words_heard(ground):
    return ground.overheard().count("fine weather")


CASES = {
    "go": Case("{g.away}", lambda g: not g.is_at_start(), favour=True),
    "find": Case("find {g.friend}", lambda g: g.sees_friend(), favour=True, scene=lambda g: g.hide_friend()),
    "name": Case("name this place camp", lambda g: g.knows_place("camp"), scene=lambda g: g.forget_places()),
    "take": Case("take 2 {g.goods}", lambda g: g.count(g.goods), 2, scene=lambda g: g.scatter(g.goods, 4), favour=True),
    "drop": Case("drop 2 {g.goods}", lambda g: g.count(g.goods, "ground"), 2, "goods", favour=True),
    "put": Case("put 2 {g.goods} in the {g.box}", lambda g: g.count(g.goods, "box"), 2, "goods"),
    "give": Case("give 2 {g.goods} to {g.friend}", lambda g: g.count(g.goods, "friend"), 2, "goods", favour=True),
    "equip": Case("wear the {g.gear}", lambda g: g.in_use(g.gear)),
    "unequip": Case("take off the {g.gear}", lambda g: not g.in_use(g.gear), scene=after("wear the {g.gear}")),
    "eat": Case("eat 2 {g.food}", lambda g: -g.count(g.food), 2, "food"),
    "drink": Case("drink {g.drink}", lambda g: g.drinks_had(), needs="drink"),
    "buy": Case("buy 2 {g.ware}", lambda g: g.count(g.ware), 2, scene=in_shop, needs="ware"),
    "sell": Case("sell 2 {g.saleable}", lambda g: -g.count(g.saleable), 2, "saleable", scene=in_shop, needs="saleable"),
    "get": Case("get 2 {g.ware}", lambda g: g.count(g.ware), 2, scene=in_shop, needs="earns"),
    "type": Case('type "{g.dropping}"', lambda g: g.count(g.goods, "ground"), 1, "goods", needs="dropping"),
    "learn": Case("learn {g.spell}", lambda g: g.knows_spell(), scene=at_range, needs="spell"),
    "cast": Case("cast {g.spell} at the {g.foe}", lambda g: g.foes_slain(), scene=as_caster, needs="spell"),
    "use": Case("use a {g.potion}", lambda g: -g.count(g.potion), 1, "potion", scene=at_range, needs="potion"),
    "shoot": Case("shoot the {g.foe}", lambda g: g.foes_slain(), scene=at_range, needs="bow"),
    "say": Case('say "fine weather"', words_heard, favour=True),
    "tell": Case('tell {g.friend} "fine weather"', words_heard, favour=True),
}
# These have tests of their own below.
OTHERS = ("follow", "guard", "patrol", "wait", "explore", "fight", "flee", "rest", "examine", "talk", "report")
OTHERS += ("browse", "earn")
OTHERS += ("befriend", "group", "assist", "heal", "share")  # in test_company.py
each_verb = pytest.mark.parametrize("verb", CASES)


def staged(ground, verb):
    case = CASES[verb]
    if case.needs and not getattr(ground, case.needs):
        return None, "", 0
    case.scene(ground)
    return case, case.order.format(g=ground), case.level(ground)


def test_no_shared_verb_is_left_out():
    assert {verb.name for verb in SHARED} == {*CASES, *OTHERS}


@each_verb
def test_it_is_done_as_ordered_but_not_under_a_rule_or_keep(ground, verb):
    case, order, before = staged(ground, verb)
    if not case:
        assert not ground.order(verb).accepted
        return
    if ground.order(f"never {verb}").accepted:
        assert "standing rule" in ground.order(order).text
        ground.order("forget the rules")
    else:
        assert verb == "go"  # most errands depend on it
    if case.spends:
        item = getattr(ground, case.spends)
        assert ground.order(f"keep {ground.count(item) - case.by + 1} {item}").accepted
        assert "standing rule" in ground.order(order).text
        assert ground.order(f"keep {ground.count(item) - case.by} {item}").accepted
    else:
        assert ground.order(f"keep the {ground.goods}").accepted
    assert case.level(ground) == before
    ground.obey(order)
    ground.play(lambda: case.level(ground) >= before + case.by)
    assert case.level(ground) == before + case.by


@each_verb
def test_a_stranger_gets_it_only_if_it_is_harmless(ground, verb):
    case, order, before = staged(ground, verb)
    ground.ask_as_stranger(order or verb)
    if case and case.favour:
        ground.play(lambda: case.level(ground) >= before + case.by)
    assert not case or case.level(ground) == before + (case.by if case.favour else 0)


def test_all_is_all_that_keep_leaves(ground):
    assert ground.order(f"keep 2 {ground.goods}").accepted
    ground.obey(f"drop all the {ground.goods}")
    assert ground.count(ground.goods) == 2


def test_more_than_is_carried_is_refused_whole(ground):
    assert f"you carry {STOCK}" in ground.order(f"give {STOCK + 1} {ground.goods} to {ground.friend}").text


def test_a_named_place_is_shown_gone_to_and_come_back_to(ground):
    ground.obey(f"name this place camp, then {ground.away}")
    assert not ground.is_at_start()
    assert any(line.startswith("camp ") for line in ground.look().observation.places)
    ground.obey("go to camp")
    assert ground.is_at_start()
    ground.obey(f"{ground.away}, then come back here")
    assert ground.is_at_start()


def test_people_are_shown_by_the_name_that_orders_take(ground):
    ground.play(lambda: any(line.startswith(f"{ground.friend} ") for line in ground.look().observation.people))
    friend_gone(ground)
    ground.obey(f"go to {ground.friend}")
    assert ground.is_with_friend()


@pytest.mark.parametrize("asker", ["operator", "stranger"])
def test_follow(ground, asker):
    order = f"follow {ground.friend}"
    ground.order(order) if asker == "operator" else ground.grant(order)
    ground.play(lambda: "follow" in ground.look().doing)
    ground.send_friend_away()
    ground.play(lambda: ground.is_with_friend() and not ground.is_at_start())


@pytest.mark.parametrize("order", ["guard camp", "patrol camp", "kill 1 {g.foe}"])
def test_a_foe_is_slain_for_the_operator_but_not_for_a_stranger(ground, order):
    order = order.format(g=ground)
    ground.obey("name this place camp")
    is_dead = ground.send_foe()
    ground.ask_as_stranger(order)
    assert not is_dead()
    assert ground.order(f"never {order.split()[0]}").accepted
    assert "standing rule" in ground.order(order).text
    ground.order("forget the rules")
    assert ground.order(order).accepted
    ground.play(is_dead)


def test_a_guard_goes_to_its_post(ground):
    ground.obey(f"name this place camp, then {ground.away}")
    assert ground.order("guard camp").accepted
    ground.play(ground.is_at_start)


def test_a_guard_keeps_to_its_ward(ground):
    assert ground.order(f"guard {ground.friend}").accepted
    ground.play(lambda: ground.look().doing)
    ground.send_friend_away()
    ground.play(lambda: not ground.is_at_start() and ground.is_with_friend())


def test_flee(ground):
    ground.send_foe()
    ground.obey("run away")
    assert not ground.is_at_start()


def test_explore(ground):
    ground.forget_the_land()
    assert ground.order("explore").accepted
    ground.play(lambda: not ground.is_at_start())


def test_rest(ground):
    health = ground.wound()
    hurt = health()
    assert ground.order("rest").accepted
    ground.play(lambda: health() > hurt)


def test_examine_tells_what_the_server_said(ground):
    card = ground.finish(ground.order(f"examine the {ground.gear}"))
    assert card["status"] == "done" and card["detail"]


def test_a_report_tells_what_is_carried(ground):
    card = ground.finish(ground.order("report"))
    assert f"{STOCK} {ground.goods}".replace("_", " ") in card["answer"] == ground.look().reports[-1]["text"]


def test_a_report_tells_what_something_cost(ground):
    if not ground.ware:
        assert not ground.look().observation.sheet["money"]
        return
    ground.visit_shop()
    before = ground.count("money")
    ground.obey(f"buy 2 {ground.ware}")
    answer = ground.finish(ground.order("report"))["answer"]
    assert f" {before - ground.count('money')} silver" in answer.partition("Now:")[0]


@pytest.fixture
def market(ground):
    if not ground.earns:
        pytest.skip("this game has no prices to ask, and no money to earn")
    ground.visit_shop()
    return ground


def test_browse_tells_the_servers_price(market):
    card = market.finish(market.order(f"ask the price of a {market.ware}"))
    assert card["status"] == "done" and str(market.price_of(market.ware)) in card["detail"]


def test_no_more_is_paid_than_the_limit(market):
    price, money = market.price_of(market.ware), market.count("money")
    receipt = market.order(f"buy a {market.ware} for at most {price - 1}")
    assert not receipt.accepted or market.finish(receipt)["status"] == "failed"
    assert (market.count(market.ware), market.count("money")) == (0, money)
    market.obey(f"buy a {market.ware} for at most {price}")
    assert market.count(market.ware) == 1 and market.count("money") >= money - price


def test_earn(market):
    market.impoverish()
    market.obey(f"earn {market.price_of(market.ware)} coins")
    assert market.count("money") >= market.price_of(market.ware)


def test_get_earns_the_money_first(market):
    market.impoverish()
    market.obey(f"get a {market.ware}")
    assert market.count(market.ware) == 1


def test_talk(ground):
    heard = ground.overheard()
    ground.obey(f"talk to {ground.friend}")
    ground.play(lambda: ground.overheard() != heard)


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("you are hurt", lambda g: g.wound()),
        ("you are hungry", lambda g: g.starve()),
        ("the pack is full", lambda g: g.fill_pack()),
        (f"you have {STOCK + 2} {{g.goods}}", lambda g: g.bestow(g.goods, 2)),
        ("{g.friend} is gone", lambda g: g.hide_friend()),
    ],
    ids=["hurt", "hungry", "full", "carried", "seen"],
)
def test_a_wait_ends_when_its_condition_comes_true(ground, condition, cause):
    ground.feed()
    receipt = ground.order(f"wait until {condition.format(g=ground)}")
    ground.play(lambda: ground.card(receipt)["status"] == "doing")
    cause(ground)
    assert ground.finish(receipt)["status"] == "done"


@pytest.mark.parametrize("family", [pytest.param("rom", marks=pytest.mark.xdist_group("rom"))], indirect=True)
def test_a_friend_is_warded_but_never_harmed_and_a_wand_is_spent_on_the_foe(ground):
    ground.visit_range()
    ground.obey(f"learn armor, then cast armor on {ground.friend}")
    assert ground.is_friend_under("armor")
    ground.obey(f"learn {ground.spell}")
    for harm in (f"cast {ground.spell} at", "use the wand on"):
        assert "player" in ground.order(f"{harm} {ground.friend}").text
    charges = ground.charges(ground.wand)
    ground.finish(ground.order(f"use the wand on the {ground.foe}"))  # a novice's wand may only smoke
    assert ground.charges(ground.wand) == charges - 1
