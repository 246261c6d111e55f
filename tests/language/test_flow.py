"""Conditions, loops, reactions and routines, as they are read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.intent import verb
from agent.language.condition import Condition
from agent.language.doubts import Unclear
from agent.language.parser import parse
from agent.language.plan import Loop, conditions_in
from agent.language.results import Understood
from agent.language.script import read_script
from agent.language.step import flattened
from tests.language.worlds import staged


def steps(text):
    parsed = parse(text, *staged())
    assert isinstance(parsed, Understood), parsed
    return list(spelled(parsed.nodes))


def spelled(nodes):
    for node in nodes:
        if isinstance(node, Loop):
            yield from ("[", *spelled(node.body))
        yield node.order


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("the pack is full", "pack >= 100%"),
        ("your inventory is full", "pack >= 100%"),
        ("you're hurt", "health <= 50%"),
        ("health drops below 8", "health <= 7"),
        ("my food is above 50%", "food >= 51%"),
        ("you have ten wood", "carried wood >= 10"),
        ("I have fewer than 4 planks", "carried plank <= 3"),
        ("you run out of bread", "carried bread <= 0"),
        ("you have 12 ore", "carried copper_ore+tin_ore >= 12"),
        ("you have a bronze pickaxe", "carried bronze_pickaxe >= 1"),
        ("you see a goblin", "seen goblin >= 1"),
        ("Borin is near", "seen Borin >= 1"),
        ("no goblins are in sight", "seen goblin <= 0"),
        ("a new player arrives", "seen new_player >= 1"),
        ("you find a lake", "seen lake >= 1"),
        ("it is night", "night >= 1"),
    ],
)
def test_conditions(words, condition):
    condition = Condition.from_notation(condition)
    assert parse(f"explore until {words}", *staged()).nodes[0].until == condition
    for order in (f"when {words}, rest", f"rest whenever {words}", f"if {words} rest"):
        [reaction] = parse(order, *staged()).reactions
        assert (reaction.text, reaction.condition, reaction.body[0].verb) == (order, condition, "rest")
    if len(condition.nouns) < 2:
        assert parse(f"wait until {condition}", *staged()).nodes[0].until == condition


@pytest.mark.parametrize(
    ("order", "meant"),
    [
        ("repeat 3 times: chop 2 wood, then drop it", ["[", "gather 2 wood", "drop 2 wood", "repeat 3 times"]),
        ("chop 2 wood and repeat", ["[", "gather 2 wood", "repeat"]),
        (
            "rest, then repeat until you are hurt: eat. Flee",
            ["rest", "[", "eat", "repeat until health is at most 50%", "flee"],
        ),
        ("put all the ore in the chest", ["put all copper ore in chest", "put all tin ore in chest"]),
        (
            "call this spot Base Camp, explore, then go to base camp",
            ["name this place base camp", "explore", "go to base camp"],
        ),
        ("guard the cave mouth for 2 minutes", ["guard cave mouth for 120 seconds"]),
        ("chop 3 wood twice", ["[", "gather 3 wood", "repeat 2 times"]),
        ("twice: chop 3 wood, then rest", ["[", "gather 3 wood", "rest", "repeat 2 times"]),
        ('rest, then twice: say "hi, all", then eat', ["rest", "[", 'say "hi, all"', "eat", "repeat 2 times"]),
        ("do this 3 times: rest", ["[", "rest", "repeat 3 times"]),
        ("until you have a gem: rest", ["[", "rest", "repeat until you have at least 1 gem"]),
        ("chop wood forever", ["[", "gather wood", "repeat"]),
        ("wait by the kiln", ["go to kiln", "stay"]),
        ("wait by the kiln for 30 seconds", ["go to kiln", "wait for 30 seconds"]),
        ("stay at the kiln until Borin is near", ["go to kiln", "wait until Borin is in sight"]),
        ("build a wall to the north", ["build wall north of me"]),
        ("follow the coast", ["trace lake"]),
        ("follow Borin", ["follow Borin"]),
        ("wait for Borin", ["wait until Borin is in sight"]),
        ("price 4 planks at 1 coal", ["price 4 plank for 1 coal"]),
        ('say "when the pack is full, repeat"', ['say "when the pack is full, repeat"']),
    ],
)
def test_steps(order, meant):
    assert steps(order) == meant


@pytest.mark.parametrize("order", ["if a goblin comes, run away", "when a goblin comes close, flee"])
def test_a_condition_may_end_in_a_word_that_is_also_a_verb(order):
    [reaction] = parse(order, *staged()).reactions
    assert (reaction.condition, [intent.verb for intent in reaction.body]) == (
        Condition("seen", 1, nouns=("goblin",)),
        ["flee"],
    )


def test_speech_may_follow_a_colon():
    [reaction] = parse("when you are hurt: say help, anyone", *staged()).reactions
    assert [intent.order for intent in reaction.body] == ['say "help, anyone"']


def test_a_reaction_reaches_to_the_end_of_its_sentence():
    parsed = parse("Rest. When a goblin is near, kill it and eat. Explore.", *staged())
    assert [intent.verb for intent in parsed.nodes] == ["rest", "explore"]
    assert [intent.order for intent in parsed.reactions[0].body] == ["fight goblin", "eat"]
    assert parsed.reactions[0].text == "When a goblin is near, kill it and eat"


@pytest.mark.parametrize(
    "order",
    ["never fight when you are hurt", "when the moon is blue, rest", "when hurt", "repeat 0 times: rest", "rest until"],
)
def test_what_cannot_be_done_is_not_guessed_at(order):
    assert isinstance(parse(order, *staged()), Unclear)


PIECES = "repeat|3 times|:|,|then|.|when|until|the pack is full|you have|5|wood|chop|a goblin|name this place|2 minutes"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12))
def test_any_words_give_whole_loops_and_conditions(words):
    script = read_script([" ".join(words)], *staged())
    assert all(step.steps for step in flattened(script.steps) if isinstance(step.node, Loop))
    conditions = [*conditions_in(step.tree for step in script.steps), *(it.condition for it in script.reactions)]
    for condition in conditions:
        assert parse(f"wait until {condition}", *staged()).nodes[0].until == condition


@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        (["go south", "repeat 3 times:", "chop wood"], [1]),
        (["repeat 3 times", "chop wood"], [0]),
        (["when the pack is full:", "drop wood"], [0]),
        (["chop wood", "repeat 3 times"], []),
    ],
)
def test_a_line_that_only_leads_in_is_an_error(lines, wrong):
    errors = read_script(lines, *staged()).errors
    assert list(errors) == wrong and all("same line" in error for error in errors.values())


def test_a_verb_in_shorthand_may_put_things_in_a_container():
    stow = verb("put", None, "Stow it.", "item", "count to")
    [intent] = parse("put 2 wood in the chest", [stow], staged()[1]).nodes
    assert intent.args == {"to": "chest", "count": "2"}
