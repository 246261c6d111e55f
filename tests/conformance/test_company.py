"""The verbs of a companion, in every family of games that has the means, checked by the server's own account."""

from tests.conformance.ground import STOCK


def test_it_keeps_company_until_that_is_cancelled_and_never_for_a_stranger(ground):
    ground.ask_as_stranger(f"keep company with {ground.friend}")
    assert ground.look().in_charge != "company"
    ground.obey(f"keep company with {ground.friend}")
    ground.play(lambda: ground.look().in_charge == "company")
    ground.send_friend_away()
    ground.play(lambda: ground.is_with_friend() and not ground.is_at_start())
    ground.order("cancel")
    ground.play(lambda: ground.look().in_charge != "company")


def test_group(ground):
    order = f"group with {ground.friend}"
    if not ground.has_groups:
        assert not ground.order(order).accepted
        return
    ground.lead_group()
    ground.ask_as_stranger(order)
    assert not ground.lead_group()
    receipt = ground.order(order)
    ground.play(ground.lead_group)
    assert ground.finish(receipt)["status"] == "done"


def test_assist(ground):
    order, has_struck = f"assist {ground.friend}", ground.embroil_friend()
    ground.ask_as_stranger(order)
    assert ground.order("never fight").accepted
    assert "standing rule" in ground.order(order).text
    ground.order("forget the rules")
    assert not has_struck()
    assert ground.order(order).accepted
    ground.play(has_struck)


def test_heal(ground):
    order = f"heal {ground.friend}"
    if not ground.has_groups:
        assert not ground.order(order).accepted
        return
    health = ground.visit_sickbed()
    before = health()
    ground.obey(order)
    assert health() > before + 1


def test_half_of_what_keep_leaves_is_shared(ground):
    before = ground.count(ground.goods, "friend")
    assert ground.order(f"keep {STOCK - 4} {ground.goods}").accepted
    ground.obey(f"share the {ground.goods} with {ground.friend}")
    ground.play(lambda: ground.count(ground.goods, "friend") == before + 2)
    assert ground.count(ground.goods) == STOCK - 2
