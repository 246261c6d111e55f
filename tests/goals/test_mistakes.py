"""A goal that nobody could meet is refused before any call, and one that somebody could is not."""

from pathlib import Path

import pytest

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.lab.experiment import Job, plan_experiments, play
from agent.settings import Settings
from tests.lab.running import MODEL, run
from tests.standin import StandIn

TOM = 'players = [{ name = "Tom" }]'
POSTS = 'players = [{ name = "Tom", at = [0, -10] }, { name = "Ann", at = [0, 10] }]'
TRADER = 'players = [{ name = "Tom", pack = { gem = 2 }, offers = [{ give = { gem = 1 }, want = { wood = 5 } }] }]'


def check(kind, **fields):
    written = "".join(
        f", {name} = {str(value).lower() if value is True else repr(value)}" for name, value in fields.items()
    )
    return f'{{ check = "{kind}"{written} }}'


def did(deed, **fields):
    return check("did", deed=deed, **fields)


def goals_file(*parts):
    checks, rest = [part for part in parts if part[0] == "{"], [part for part in parts if part[0] != "{"]
    Path("mine.toml").write_text("\n".join(["[mine]", 'text = "Do it."', f"checks = [{', '.join(checks)}]", *rest]))
    return "mine.toml"


IMPOSSIBLE = [
    ('`make` never counts chest.*deed = "build"', did("make", what="chest")),
    ("`make` never counts chest", did("make", what=["plank", "chest"], most=0)),
    ('`make` never counts wood.*deed = "gather"', did("make", what="wood")),
    ('`build` never counts plank.*deed = "make"', did("build", what="plank")),
    ("`gather` never counts gem. Name one of: wood", did("gather", what="gem")),
    ("`eat` never counts stone.*berries, bread", did("eat", what="stone")),
    ("`slay` never counts player", did("slay", what="player"), TOM),
    ("`loot` never counts gem.*chest, corpse", did("loot", what="gem")),
    ("`give` never counts wall", did("give", what="wall")),
    ("`has` never counts chest", check("has", what="chest")),
    ("`worn` never counts stone_pickaxe", check("has", what="stone_pickaxe", worn=True)),
    ("`stored` never counts goblin", check("stored", what="goblin")),
    ("`build` never counts wood", check("built", what="wood")),
    ("`talk` is never done with tom.*`greet`", did("talk", whom="Tom"), TOM),
    ("`greet` is never done with dwarf", did("greet", whom="dwarf")),
    ("`sell` is never done with goblin", did("sell", whom="goblin")),
    ("`least` is 5, and `most` is 2", check("has", what="wood", least=5, most=2)),
    ("`least` is 1, and `most` is 0", check("stored", least=1, most=0)),
    ("`different` is 3, and `most` is 2", did("talk", different=3, most=2)),
    ("`slay` has neither. Use `least`", did("slay", different=2)),
    ("`different` is 2, and at most 1", did("greet", different=2), TOM),
    ("`different` is 2, and at most 1", did("hit", whom="goblin", different=2)),
    ("`different` is 9, and at most 6", did("loot", what="chest", different=9)),
    ("Nobody is there.*Add `players`", did("give", whom="player")),
    ("Nobody is there", did("greet")),
    ("Nobody is there", did("give", whom="Tom"), 'players = [{ name = "Tom", arrives = 2000 }]'),
    ("Tom arrives too late", check("at", place="Tom"), 'players = [{ name = "Tom", arrives = 2000 }]'),
    ("Dwarves sell only their wares", did("buy", what="bronze_sword", whom="dwarf")),
    ("`buy gem` must come to 3, and can come to 2", did("buy", what="gem", least=3), TRADER),
    ("with `offers`", did("buy", whom="Tom"), 'players = [{ name = "Tom", pack = { gem = 1 } }]'),
    ("buys what its `offers` want", did("sell", what="stone", whom="Tom"), TRADER),
    ("only 100 ticks", did("gather", least=101), "ticks = 100"),
    ("only 100 ticks", check("built", what="wall", least=101), "ticks = 100"),
    ("Older structures fall down", check("built", what="wall", least=401)),
    ("No more are born", did("slay", what="goblin", least=500)),
    ("not 99 dwarves", check("favoured_dwarf", met=99, gifts=1)),
    ("must last 2000 ticks", check("at", place="start"), "lasts = 2000"),
    ("the pack holds 48.*`stored`", check("has", what="stone", least=100)),
    ("check 1 with check 2 takes 60", check("has", what="stone", least=30), check("has", what="wood", least=30)),
    ("each slot", check("has", what="dagger", least=2, worn=True)),
    ("on the hand", check("has", what="dagger", worn=True), check("has", what="stone_sword", worn=True)),
    ("check 2 allows 2, and check 1 takes 5", check("has", what="wood", least=5), check("has", most=2)),
    ("check 2 allows 0", did("give", whom="Tom"), did("give", whom="player", most=0), TOM),
    ("check 2 allows 0", did("slay", what="goblin"), did("hit", most=0)),
    ("check 2 allows 0", did("buy", what="bread"), did("sell", most=0)),
    ("check 2 allows 0", check("stored", what="wood"), check("built", what="chest", most=0)),
    ("check 2 allows 4, and check 1 takes 7", check("at", place="house"), did("build", most=4)),
    ("`most = 0`", check("built", what="kiln"), did("build", most=0)),
    ("a way to get it", check("has", what="stone_sword"), did("build", what="workbench", most=0)),
    ("stand on the water", check("at", place="water", within=0)),
    ("stand on the north_edge", check("built", near="north_edge", within=0)),
    ("stand on Tom", check("at", place="Tom", within=0), TOM),
    ("near both east_edge and west_edge", check("built", what="wall", near=["east_edge", "west_edge"])),
    ("two places at once", check("at", place="north_edge"), check("at", place="start")),
    ("two places at once", check("at", place="Tom"), check("at", place="Ann"), POSTS),
    ("cannot be told apart", check("patrolled", between=["lake", "lake"], crossings=1, ticks=99)),
    ("take over 84 ticks", check("patrolled", between=["Tom", "Ann"], crossings=6, ticks=50), POSTS),
    ("Raise `stays`", check("at", place="Tom"), "lasts = 400", 'players = [{ name = "Tom", stays = 50 }]'),
    ("a visitor", check("at", place="Tom"), did("give", whom="Tom"), 'players = [{ name = "Tom", moves = "visits" }]'),
    ("two players called Tom", did("greet"), 'players = [{ name = "Tom" }, { name = "tom" }]'),
]
POSSIBLE = [
    (check("has", what="wood", least=48, most=48),),
    (check("has", what="stone", least=60), "pack = { stone = 60 }"),
    (check("has", what="wood", least=30), check("has", what=["wood", "stone"], least=40)),
    (check("has", what="dagger", worn=True), check("has", what="lantern", worn=True)),
    (check("has", what="dagger", least=2), check("has", worn=True, most=0)),
    (check("has", what="gem"), did("gather", most=0)),
    (check("has", what="stone_sword"), did("make", most=0), "pack = { stone_sword = 1 }"),
    (did("slay", what="goblin"), did("hit", whom="dwarf", most=0)),
    (did("give", whom="Tom"), did("give", whom="Ann", most=0), POSTS),
    (did("hit", whom="player", most=0), did("make", what="bronze_ingot")),
    (did("buy", what="gem", least=2), did("sell", what="wood", whom="Tom"), TRADER),
    (check("built", what="chest", near="lake"), check("built", near="start", most=0)),
    (check("at", place=["water", "grass"], within=0),),
    (check("at", place="Tom", within=10), check("at", place="Ann", within=10), POSTS),
    (check("at", place="start"), "lasts = 95", "ticks = 100"),
]


@pytest.mark.parametrize("case", IMPOSSIBLE, ids=lambda case: case[0])
def test_a_goal_that_cannot_be_met_is_named_with_the_remedy(case):
    told, *parts = case
    with pytest.raises(Problem, match=f"^The goal mine .*{told}"):
        plan_experiments(Settings(goals=goals_file(*parts)))


@pytest.mark.parametrize("parts", POSSIBLE)
def test_a_goal_at_the_edge_of_the_possible_is_played(parts):
    assert [each.goal_name for each in plan_experiments(Settings(goals=goals_file(*parts)))] == ["mine"]


def test_the_rules_in_use_decide():
    rules = (RULES / "realm.toml").read_text().replace("count = 12", "count = 0")
    Path("rules.toml").write_text(rules.replace("[items]", "[items]\ncrown = { value = 99 }"))
    for impossible in (did("slay", what="goblin"), check("has", what="crown")):
        with pytest.raises(Problem, match="can come to 0 at most"):
            plan_experiments(Settings(goals=goals_file(impossible), rules=Path("rules.toml")))


def test_no_call_is_made_for_the_good_goals_before_it(tmp_path):
    goals = f"camp,{Path(goals_file(did('make', what='chest'))).absolute()}"
    with StandIn() as standin:
        said = run(tmp_path, "eval", "realm", "--goals", goals, "--model", MODEL, env=standin.env, status=1)
        assert not standin.requests
    assert said.startswith("The goal mine") and len(said.splitlines()) == 1


def test_too_few_ticks_are_refused_only_where_calls_would_be_spent():
    assert len(plan_experiments(Settings(goals="all", ticks=20))) == 20
    with StandIn() as standin, pytest.raises(Problem, match=r"escort must last 400 ticks.*--ticks"):
        plan_experiments(Settings(goals="escort", ticks=300, model=[MODEL], env=standin.env))


def test_a_player_may_have_a_name_that_dwarves_have():
    names = ", ".join(f'{{ name = "{name}" }}' for name in ("Borin", "Dagna", "Thrand", "Helka", "Orvik", "Brunna"))
    [experiment] = plan_experiments(Settings(goals=goals_file(did("greet"), f"players = [{names}]", "ticks = 5")))
    assert play(Job(experiment, 1), {}, print).report["missing"] == ["greet: 0 of 1"]
