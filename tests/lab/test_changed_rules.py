"""Changed rulebooks: different, repeatable, fit for the server, and solved there by a hero who reads them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.core.errors import Problem
from agent.core.relations import shifted
from agent.core.rulebook import as_toml, load_rulebook
from agent.lab import experiment
from agent.lab.changed_rules import KINDS, TARGET, change_rules, obtainable
from agent.lab.goals.goal import Goal
from agent.settings import Settings
from bench.goals.solver import RULES, Solver
from tests.lab.running import reported
from tests.live.rig import questling

SEEDS = st.integers(0, 10**9 - 1)
SOME_KINDS = st.lists(st.sampled_from(list(KINDS)), min_size=1, unique=True)
PICKAXE = Goal(text="Make it.", ticks=4000, pack={"bread": 6}, checks=[{"check": "has", "what": TARGET}])
STATION_SPOTS = (0, -1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)


def tables(rules):
    return rules.model_dump(mode="json", exclude_defaults=True)


class Smith(Solver):
    """Follows the changed book, in a realm without creatures."""

    def __init__(self, rules, seed):
        super().__init__(PICKAXE, seed, rules)
        for creature in list(self.realm.creatures.values()):
            self.realm.lift(creature)
        self.rules, self.spots, self.workshop = rules, iter(STATION_SPOTS), self.clearing(2)

    def obtain(self, item, count=1):
        while self.has(item) < count and not self.realm.own(item):
            if item in self.rules.recipes:
                yield from self.make(item, self.rules.recipes[item])
                continue
            [tools] = [ground.tools for ground in self.rules.terrain.values() if ground.gives == item]
            if tools and not any(map(self.has, tools)):
                yield from self.obtain(next(tool for tool in tools if tool in obtainable(tables(self.rules), item)))
            yield from self.gather(item, count)

    def make(self, name, recipe):
        needs = recipe.needs | ({recipe.mould: 1} if recipe.mould else {})
        for station in recipe.at:
            yield from self.obtain(station)
        while lacking := [item for item, count in needs.items() if self.has(item) < count]:
            yield from self.obtain(lacking[0], needs[lacking[0]])
        if name in self.rules.structures:
            yield from self.build_at(name, shifted(self.workshop, next(self.spots)))
            return
        if recipe.at:
            yield from self.go(lambda cell: cell == self.workshop)
        if self.rules.is_cast(recipe):
            yield from (f"put {count} {item} in {recipe.at[0]}" for item, count in needs.items())
            yield from ["light", *["wait"] * recipe.ticks, f"take all from {recipe.at[0]}"]
        else:
            yield f"craft {name}"


@given(SEEDS, SOME_KINDS)
def test_a_changed_book_is_repeatable_loses_nothing_and_survives_its_file(tmp_path_factory, seed, kinds):
    rules, changes = change_rules(RULES, seed, kinds)
    assert (rules, changes) == change_rules(RULES, seed, kinds)
    assert len(changes) == 3
    assert rules.milestones.keys() == RULES.milestones.keys()
    assert rules.recipes.keys() - obtainable(tables(rules)) == {"bronze_armour"}  # hides come from goblins
    path = tmp_path_factory.mktemp("rules") / "rules.toml"
    path.write_text(as_toml(rules))
    assert load_rulebook(path) == rules


@settings(max_examples=20)
@given(SEEDS, SOME_KINDS)
def test_the_pickaxe_can_be_made_on_the_real_server(seed, kinds):
    rules, changes = change_rules(RULES, seed, kinds)
    smith = Smith(rules, seed)
    assert smith.play(smith.obtain(TARGET))["achieved"], changes
    assert TARGET in smith.hero.milestones


def test_only_the_server_gets_the_changed_book(monkeypatch):
    episodes = []

    class Watched(experiment.Episode):
        def run(self, *_):
            episodes.append((self.world.rules, load_rulebook(self.settings.rules)))

    monkeypatch.setattr(experiment, "Episode", Watched)
    report = experiment.play(experiment.Job(experiment.plan_experiment(Settings(changes="part")), 5), {}, print).report
    changed, changes = change_rules(RULES, 5, ["part"])
    assert episodes == [(changed, RULES)]
    assert changed != RULES
    assert report["changes"] == changes


def test_the_written_book_is_the_one_that_eval_plays(tmp_path):
    said, report = reported(tmp_path, "eval", "realm", "--changes", "All", "--seeds", 7, "--ticks", 20)
    changes = report["episodes"][0]["changes"]
    assert f"Not on seed 7: {'; '.join(changes)}." in said
    assert changes[0] in questling("change-rules", tmp_path / "strange.toml", "--seed", 7).stdout
    assert load_rulebook(tmp_path / "strange.toml") == change_rules(RULES, 7, list(KINDS))[0]
    assert "Name a new file" in questling("change-rules", tmp_path / "strange.toml").stderr


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"changes": "renamed"}, "no kind of change.*rename"),
        ({"changes": "tool", "game": "crafter"}, "Give --changes all"),
        ({"guess": "none", "game": "crafter"}, "Leave out --guess"),
        ({"changes": "all", "goals": "camp"}, "leave out --goals"),
    ],
)
def test_a_bad_flag_is_named(values, told):
    with pytest.raises(Problem, match=told):
        experiment.plan_experiments(Settings(**values))
