"""What the page is given to show, checked with no browser."""

import tomllib

import pytest

from agent.core.errors import Problem
from agent.core.files import PROMPTS
from agent.core.messages import Control, Order, Say
from agent.core.rulebook import Rulebook
from agent.core.skill import Event
from agent.mind.templates import render
from agent.session.viewer import editor_of
from tests.mind.rig import plan, told
from tests.realm_client.rig import GEMINI, Rig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn

SMALL = "ollama:small"


def forest(**goods):
    stage = Stage()
    stage.fill(at(3, -3), at(6, 3), "tree")
    stage.hero(**goods)
    return stage


def test_the_why_is_that_of_whoever_is_in_charge():
    with told(forest(), plan("chop 20 wood", thoughts="Winter is near.")) as (rig, _):
        rig.run(12)
        assert rig.look().why == rig.look().thoughts == "Winter is near."
        rig.order("go 9 steps west")
        rig.run(2)
        assert (rig.look().why, rig.look().thoughts) == ('your order: "go 9 steps west"', "")
        rig.post(Control("manual"))
        rig.run(20)
        assert (rig.look().doing, rig.look().why, rig.look().thoughts) == ("", "you have the controls", "")
        rig.post(Control("resume"))
        rig.run(1)
        assert rig.look().why == "Winter is near."


def test_the_autopilot_and_a_reflex_give_their_own_reasons():
    stage = forest(berries=3)
    rig = Rig(stage.realm, model="autopilot")
    rig.run(3)
    assert rig.look().why.startswith("the autopilot's aim is ")
    stage.hero().food = 3
    rig.run(1)
    assert rig.look().why.startswith("a reflex") and not rig.look().thoughts


def test_a_when_that_is_switched_off_is_marked_so():
    rig = Rig(forest().realm)
    rig.order("when you have 1 wood, say hello")

    def off():
        rig.run(6)
        return rig.look().readings[0]["off"]

    assert not off()
    rig.order("stop")
    assert '"stop"' in off()
    rig.order("resume")
    assert not off()
    rig.obey("chop 1 wood")
    assert "has fired" in off()


def test_a_failed_order_outlasts_later_orders_and_a_failed_key_is_none():
    rig = Rig(forest().realm)
    assert rig.obey("rest, then drop 2 bread")["status"] == "failed"
    for _ in range(8):
        rig.post(Order(commands=("eat gem",), first=True))
        rig.run(2)
    [failure] = rig.look().failures
    assert failure["text"] == "rest, then drop 2 bread" and "bread" in failure["detail"]


def test_the_users_hero_warns_once_at_each_stage_before_it_starves():
    stage = forest()
    rig = Rig(stage.realm, reflexes=False)
    rig.run(2)
    assert not rig.look().warning
    for food in (rig.state.you.max_food // 2, 1):
        stage.hero().food = food
        rig.run(3)
    first, second = (event["text"] for event in rig.events("notice"))
    assert first.startswith("The hero is hungry, and cannot eat: ")
    assert second == f"The hero is {rig.look().warning}." and "starving" in second


def test_a_bot_that_will_feed_itself_raises_no_alarm_when_it_is_only_hungry():
    stage = forest()
    rig = Rig(stage.realm, model="autopilot")
    rig.run(2)
    stage.hero().food = rig.state.you.max_food // 2
    rig.run(2)
    assert not rig.look().warning


@pytest.mark.parametrize("is_echoed", [False, True])
def test_words_are_shown_once_whether_or_not_the_server_echoes_them(is_echoed):
    rig = Rig(forest().realm)
    rig.run(1)
    rig.bot.game.echoes_speech = False
    if not is_echoed:
        rig.bot.game.say = lambda text: None
    rig.post(Say("Well met!"))
    rig.run(10)
    assert [(event["who"], event["text"]) for event in rig.events("speech")] == [("Ada", "Well met!")]


def test_a_dwarf_shows_its_wares_and_names_its_price_when_it_refuses():
    stage = forest(wood=1)
    dwarf = stage.dwarf(at(0, 1), temper="fair", gem=2)
    rig = Rig(stage.realm)
    rig.obey(f"talk to {dwarf.name}")
    assert rig.look().view["stalls"] == {dwarf.name: {"gem": 2}}
    rig.post(Order(commands=(f"offer {dwarf.name} 1 wood for 1 gem",)))
    rig.run(8)
    price = -(-rig.state.value("gem") // rig.state.value("wood"))
    assert rig.events("declined") and f"{price} wood" in rig.events("speech")[-1]["text"]


def test_a_bot_that_refuses_names_a_price_that_it_then_takes():
    stage = forest(clay=5)
    stage.hero("Bo", at(0, 1), stone=30)
    rig = Rig(stage.realm, model="autopilot")
    rig.order("stay here")
    stage.join("Bo")

    def offer(count):
        stage.realm.hear(stage.seats["Bo"], f"offer Ada {count} stone for 2 clay")
        rig.run(6)

    offer(1)
    count = int(rig.events("speech")[-1]["text"].partition("I would take ")[2].split()[0])
    offer(count - 1)
    assert not rig.events("trade")
    offer(count)
    assert rig.events("trade")


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("a\nb\n{% if tick %}\n" + (PROMPTS / "turn.txt").read_text(), "line 3: this {% if %} is never closed"),
        ("{% for x in sees %}\n{%- if x %}\n\n{% endfor %}", "line 2: this {% if %} is never closed"),
        ("{% if tick %}\n\n{% endfor %}\n{% endif %}", "line 3: Encountered unknown tag 'endfor'"),
        ("{% if tick %}\n\n{% endfi %}", "line 3: Encountered unknown tag 'endfi'"),
    ],
    ids=["to the end", "in a loop", "stray", "misspelt"],
)
def test_an_unclosed_block_is_reported_where_it_begins(source, complaint):
    with pytest.raises(Problem) as raised:
        render("turn.txt", source, {})
    assert complaint in str(raised.value)


def asked_again(rig, drafts):
    _, decision = rig.bot.board.decisions.since(0)[0]
    answer = editor_of(rig.bot).ask_again(decision, drafts)
    rig.run(200, until=answer.done)
    return answer.result(0)


@pytest.mark.parametrize(("model", "part"), [(GEMINI, "system"), (SMALL, "prompt")])
def test_asking_again_heeds_a_draft_of_the_routines(tmp_path, model, part):
    (tmp_path / "goal.txt").write_text("Chop 2 wood. Then do the morning round.")
    with StandIn() as standin:
        rig = Rig(forest().realm, standin, prompts=tmp_path, ladder=[model], chain=False)
        rig.run(12)
        before = asked_again(rig, {})[part].count("morning round")
        again = asked_again(rig, {"routines.txt": "morning round:\n  chop 1 wood\n"})
    assert again[part].count("morning round") > before


def test_asking_again_names_the_model_that_answered():
    with StandIn() as standin:
        rig = Rig(forest().realm, standin, ladder=["openai:best", "openai:second"], chain=False)
        rig.run(12)
        standin.script({"status": 401, "body": {"error": {"message": "invalid api key"}}})
        with pytest.raises(Problem, match="refused the key"):
            asked_again(rig, {})
        assert asked_again(rig, {})["model"] == "openai:second"
    assert [it["fault"] for it in rig.bot.router.usage()["models"]] == ["bad key", ""]


@pytest.mark.parametrize(
    ("goal", "sent", "unsent"),
    [("Chop 2 wood.", "choose.txt", "turn.txt"), ("Be happy.", "turn.txt", "choose.txt")],
)
def test_the_editor_says_which_pair_of_files_a_small_model_plans_with(tmp_path, goal, sent, unsent):
    (tmp_path / "goal.txt").write_text(goal)
    with StandIn() as standin:
        rig = Rig(forest().realm, standin, prompts=tmp_path, ladder=[SMALL])
        rig.run(4)
        rig.look()
    files = {file["name"]: file for file in editor_of(rig.bot).files()}
    assert sent in files[f"compact/{unsent}"]["passed_over"]
    for name in (f"compact/{sent}", "goal.txt", "compact/answer.txt"):
        assert (files[name]["used_by"], files[name]["passed_over"]) == ([SMALL], "")
    assert files["compact/answer.txt"]["purpose"] == "chat"


def guide_entry(rig, section, name):
    rig.run(1)
    return next(it for it in rig.look().view["guide"][section] if it["name"] == name)


def test_the_guide_credits_the_model_only_with_what_it_heard():
    rig = Rig(forest().realm)
    rig.run(1)
    rig.bot.controller.tell(Event("speech", "Morels are good eating, and rock gives zinc.", "Borin"))
    for rule in ("morels are food", "rock gives zinc", "rope = 2 fibre"):
        assert rig.bot.game.believe(rule)
    assert guide_entry(rig, "recipes", "rope")["evidence"] == "assumed"
    assert guide_entry(rig, "food", "morels")["guessed"] == ["the amount"]
    rock = guide_entry(rig, "ground", "rock")
    assert rock["heard"] == ["gives zinc"] and rock["guessed"][0].startswith("takes a wooden pickaxe")
    exported = rig.look().view["guide"]["rulebook"]
    assert "heard: gives\n[terrain.rock]" in exported and "# guessed: needs\n[recipes.rope" in exported


def test_the_export_has_every_tool_of_a_vein():
    rig = Rig(forest().realm, guess="none")
    rig.run(1)
    beliefs = rig.state.beliefs
    for tool, value in {"wooden_pickaxe": 6, "stone_pickaxe": 12}.items():
        beliefs.hold("items", tool, "seen", "you examined it", value=value)
        beliefs.hold("recipes", tool, "seen", "you made it", needs={"wood": 1})
    beliefs.hold("terrain", "copper_vein", "refused", "You need a wooden pickaxe.", tools=["wooden_pickaxe"])
    for ground, item in {"tin_vein": "tin_ore", "clay_bank": "clay"}.items():
        beliefs.hold("terrain", ground, "seen", "you gathered it", gives=item)
        beliefs.hold("carried", ground, "seen", "you gathered it", tools=["wooden_pickaxe", "stone_pickaxe"])
    assert guide_entry(rig, "ground", "tin_vein")["guessed"] == ["takes a stone pickaxe"]
    terrain = Rulebook.model_validate(tomllib.loads(rig.look().view["guide"]["rulebook"])).terrain
    assert terrain["copper_vein"].tools == ("wooden_pickaxe", "stone_pickaxe")
    assert (terrain["tin_vein"].tools, terrain["clay_bank"].tools) == (("stone_pickaxe",), ())
