"""What cannot be undone is asked about, and a question belongs to whoever was asked."""

import pytest

from agent.core.messages import Mapped, Order
from agent.language.intent import Intent
from tests.language.pocket import Pocket


@pytest.fixture
def game():
    return Pocket(boots=1, helmet=1, red_apple=1, green_apple=1)


@pytest.mark.parametrize("reply", ["yes", "Yes, please!", "ok", "do it anyway", "drop the boots anyway"])
def test_a_loss_is_asked_about_and_then_done(game, reply):
    asked = game.order("drop the boots")
    assert asked.status == "question" and "the boots would vanish" in asked.text and game.pack["boots"]
    assert game.order(reply).status == "queued" and not game.pack["boots"]


@pytest.mark.parametrize("reply", ["no", "No thanks.", "never mind", "drop the red apple", "yes, but not the boots"])
def test_any_other_reply_closes_the_question(game, reply):
    game.order("drop the boots")
    game.order(reply)
    assert not game.order("yes").accepted and game.pack["boots"]


def test_the_word_anyway_needs_no_question_and_covers_only_its_step(game):
    asked = game.order("drop the boots anyway, then drop the helmet")
    assert "helmet" in asked.text and "boots" not in asked.text
    assert game.order("drop the boots anyway").accepted and (game.pack["boots"], game.pack["helmet"]) == (0, 1)


def test_one_question_covers_every_step(game):
    asked = game.order("drop the boots, then drop the helmet, then drop the red apple.")
    assert "boots" in asked.text and "helmet" in asked.text
    game.order(asked.choices[0])
    assert game.pack == {"green_apple": 1}


def test_an_order_that_came_as_intents_is_asked_about_too(game):
    assert game.post(Order(intents=(Intent("drop", "boots"),))).status == "question"
    assert game.order("yes").accepted and not game.pack["boots"]


def test_what_a_rule_forbids_is_refused_without_a_question(game):
    game.order("keep the boots")
    refused = game.order("drop the boots")
    assert refused.status == "refused" and "keep the boots" in refused.text
    assert not game.order("drop the boots anyway").accepted


def test_a_late_yes_is_no_answer(game):
    game.order("drop the boots")
    game.run(700)
    assert not game.order("yes").accepted and game.pack["boots"]


@pytest.mark.parametrize(("asked", "other"), [("", "Eve"), ("Eve", ""), ("Eve", "Bob")])
@pytest.mark.parametrize(
    ("order", "reply", "item"), [("drop the boots", "yes", "boots"), ("drop an apple", "red", "red_apple")]
)
def test_only_the_one_who_was_asked_can_answer(game, asked, other, order, reply, item):
    assert game.order(order, asked).status == "question"
    assert not game.order(reply, other).accepted and game.pack[item]
    assert game.order(reply, asked).accepted and not game.pack[item]


@pytest.mark.parametrize("words", ["lose the footwear", "lose the footwear anyway"])
def test_an_order_that_a_model_has_read_is_asked_about_too(game, words):
    number = game.controller.orders.take(Order(words), can_ask=True).order
    game.post(Mapped(number, (Intent("drop", "boots"),)))
    if not words.endswith("anyway"):
        assert "would vanish" in game.controller.orders.queue.finished[-1].detail and game.pack["boots"]
        game.order("yes")
    assert not game.pack["boots"]
