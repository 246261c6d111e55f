"""A program written against the release keeps working."""

import inspect
import os
import pkgutil
import re
import tomllib

import pytest

from agent.games.mud.profile_files import load_profile
from tests.live.rig import questling
from tests.released.rig import GEMINI, RELEASED, running
from tests.standin import StandIn

SURFACE = tomllib.loads((RELEASED / "surface.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("command", SURFACE["commands"])
def test_every_command_has_its_flags(command):
    done = questling(command, "--help", env=os.environ | {"COLUMNS": "200", "TERM": "dumb"})
    assert done.returncode == 0
    assert set(SURFACE["commands"][command].split()) <= set(re.findall(r"--[a-z-]+", done.stdout))


@pytest.mark.parametrize("name", SURFACE["names"])
def test_every_documented_name_takes_its_arguments(name):
    found = pkgutil.resolve_name(name)
    if released := SURFACE["names"][name].split():
        parameters = [each for each in inspect.signature(found).parameters.values() if each.name != "self"]
        assert [each.name for each in parameters[: len(released)]] == released
        for added in parameters[len(released) :]:
            assert added.default is not added.empty or added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)


@pytest.mark.parametrize("compact", ["--compact", "--no-compact"])
def test_the_released_prompts_and_rulebook_play(tmp_path, compact):
    def released_reply(asked):
        """The first option and the first aim, with none of the fields that came later."""
        fields = asked.schema["properties"]
        chosen = {name: field["enum"][0] for name, field in fields.items() if "enum" in field}
        prose = {name: "" for name in ("goal", "plans", "thoughts", "say") if name in fields}
        return chosen | prose | ({"then": []} if "then" in fields else {})

    files = "--prompts", RELEASED / "prompts", "--rules", RELEASED / "realm.toml"
    words = "eval", "realm", "--seeds", 7, "--ticks", 600, "--until", "wooden_pickaxe", "--interval", 0
    with StandIn(released_reply) as standin:
        done = questling(*words, *files, compact, "--model", GEMINI, env=os.environ | standin.env)
    assert done.returncode == 0, done.stderr
    assert re.search(r"wooden_pickaxe +100", done.stdout)
    assert "autopilot" not in done.stdout


def test_the_released_plug_in_plays_and_takes_orders(orchard_url):
    with running("play", orchard_url, "--game", RELEASED / "orchard.py", "--prompts", RELEASED / "prompts") as api:
        api.state_when(lambda state: state["inventory"].get("coins"))
        api.post("manual")
        taken = api.state_when(lambda state: state["status"] == "manual")["tick"]
        menu = api.state_when(lambda state: state["tick"] > taken + 2)["menu"]  # the last walk is over
        number = api.post("order", text=menu[0]["label"])["order"]
        api.state_when(lambda state: (number, "done") in [(o["id"], o["status"]) for o in state["orders"]])


@pytest.mark.parametrize("path", sorted((RELEASED / "profiles").iterdir()), ids=lambda path: path.stem)
def test_a_copy_of_a_released_profile_loads(path):
    assert load_profile(str(path), "generic")
