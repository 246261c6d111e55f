import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.language.doubts import Unclear
from agent.language.intent import Intent
from agent.mind.order_tools import MAX_NAMES, choice_schema, from_calls, from_choice, tools
from agent.models.base import Call
from tests.language.worlds import REALM, nouns

VERBS, NOUNS = REALM


def offered(known=NOUNS, text=""):
    return {tool.name: tool for tool in tools(VERBS, known, text, "Say why not.")}


def test_each_verb_is_a_tool_over_nouns_of_its_sorts():
    found = offered(text="hand Borin a dozen of those")
    assert list(found) == [*(verb.name for verb in VERBS), "decline"]
    assert (found["give"].description, found["decline"].description) == ("Give an item to somebody.", "Say why not.")
    fields = found["give"].parameters["properties"]
    assert fields["to"]["enum"] == ["me", "Borin", "dwarf", "Dagna"]
    assert "12" in fields["count"]["enum"]
    assert "kiln" not in fields["noun"]["enum"]


def test_a_verb_with_nothing_to_act_on_is_left_out():
    found = offered([])
    assert "make" not in found
    assert "noun" not in found["fight"].parameters["properties"]


def test_enums_are_bounded_and_keep_what_the_order_resembles():
    known = [*nouns("item", ",".join(f"trinket {n}" for n in range(500))), *NOUNS]
    names = offered(known, "something about a gemm")["get"].parameters["properties"]["noun"]["enum"]
    assert len(names) == MAX_NAMES
    assert names[0] == "gem" and "lantern" in names
    assert "gem" in choice_schema(VERBS, known, "a gemm")["properties"]["noun"]["enum"]


def test_calls_become_intents():
    calls = [Call("get", {"noun": "wood", "count": 3.0, "from": None}), Call("say", {"text": "hi\nquit"})]
    intents = (Intent("get", "wood", {"count": "3"}), Intent("say", "", {"text": "hi quit"}))
    assert from_calls(calls, *REALM) == intents


@pytest.mark.parametrize(
    "call",
    [
        Call("teleport", {}),
        Call("get", {}),
        Call("get", {"noun": "diamond"}),
        Call("get", {"noun": ["wood"]}),
        Call("get", {"noun": "wood", "count": -1}),
        Call("get", {"noun": "wood", "count": "1000"}),
        Call("get", {"noun": "wood", "count": True}),
        Call("get", {"noun": "wood", "with": "dagger"}),
        Call("eat", {"noun": "kiln"}),
        Call("rest", {"noun": "wood"}),
        Call("fight", {"noun": "me"}),
        Call("give", {"noun": "gem"}),
        Call("say", {"text": " "}),
        Call("build", {"noun": "kiln", "relation": "inside", "reference": "me"}),
        Call("build", {"noun": "kiln", "relation": "between", "reference": "me"}),
    ],
    ids=str,
)
def test_one_bad_call_spoils_the_answer(call):
    assert from_calls([Call("rest", {}), call], *REALM).final


def test_declining_and_silence():
    assert from_calls([Call("decline", {"reason": "No\nsuch thing."})], *REALM) == Unclear("No such thing.", final=True)
    assert from_choice({"verb": "decline", "reason": "No."}, *REALM) == Unclear("No.", final=True)
    assert from_calls([], *REALM).final
    assert from_choice({}, *REALM).final


def test_the_flat_choice_is_strict_and_ignores_fields_of_other_verbs():
    schema = choice_schema(VERBS, NOUNS, "make firewood of that tree")
    assert schema["required"] == list(schema["properties"]) and schema["additionalProperties"] is False
    reply = dict.fromkeys(schema["required"], "none") | {"verb": "gather", "noun": "wood", "with": "dagger"}
    assert from_choice(reply, *REALM) == (Intent("gather", "wood"),)


VALUES = st.sampled_from([noun.name for noun in NOUNS]) | st.text() | st.floats() | st.integers() | st.lists(st.none())


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sampled_from(VERBS), st.dictionaries(st.sampled_from(["noun", "count", "to", "text"]), VALUES, max_size=2))
def test_whatever_a_model_sends_only_known_nouns_come_out(verb, arguments):
    result = from_calls([Call(verb.name, arguments)], *REALM)
    for intent in result if isinstance(result, tuple) else ():
        assert intent.noun in ("", "me", *(noun.name for noun in NOUNS if noun.sorts & verb.sorts_of()))
        assert all(map(verb.takes, intent.args))
