"""What is learned of a server is kept as a profile."""

import pytest

from agent.core.errors import Problem
from agent.core.game import Login
from agent.games.mud.learned import MOST_IN_A_LIST, Learned
from agent.games.mud.profile_files import load_profile

NAY = {"hear": {"refused": ["^Nay"]}, "commands": {"size_up": ""}, "link": {"encoding": "latin-1"}}


def learned(home, url="telnet://mud.example:4000", profile=""):
    return Learned(Login(url, "Ada", profile=profile, profiles=home))


def test_it_adds_to_the_base_for_that_server_alone_and_is_an_ordinary_profile(tmp_path):
    first = learned(tmp_path, profile="rom")
    profile = first.keep(NAY)
    assert all(map(profile.hear.refused.search, ["Nay.", "You cannot go."])) and not profile.commands.size_up
    assert learned(tmp_path).profile() == profile == load_profile(str(first.path), "generic")
    assert learned(tmp_path, profile=str(first.path)).profile() == profile
    assert learned(tmp_path, "telnet://mud.example:4001").profile() == load_profile("generic", "generic")


def test_the_users_file_has_the_last_word_and_another_base_keeps_only_the_way_in(tmp_path):
    learned(tmp_path).keep(NAY)
    (tmp_path / "mine.toml").write_text('[commands]\nsize_up = "weigh {thing}"')
    mine = learned(tmp_path, profile=str(tmp_path / "mine.toml")).profile()
    assert mine.commands.size_up == "weigh {thing}" and mine.hear.refused.search("Nay.")
    circle = learned(tmp_path, profile="circle").profile()
    assert circle.commands.size_up and circle.link.encoding == "iso8859-1"


def test_two_heroes_lose_nothing_of_each_others_and_a_list_is_bounded(tmp_path):
    one, other = learned(tmp_path), learned(tmp_path)
    one.keep(NAY)
    other.keep({"hear": {"refused": ["^Nope"]}})
    assert learned(tmp_path).tables["hear"]["refused"] == ["^Nope", "^Nay", "..."]
    other.keep({"hear": {"refused": [f"^No {number}" for number in range(100)]}})
    refused = learned(tmp_path).tables["hear"]["refused"]
    assert len(refused) == MOST_IN_A_LIST and refused[-1] == "..."


def test_a_bad_entry_is_not_kept_and_a_spoilt_file_is_named(tmp_path):
    first = learned(tmp_path)
    with pytest.raises(Problem, match="not a regular expression"):
        first.keep({"room": {"title": ["("]}})
    assert not first.tables and not first.path.exists()
    first.path.write_text("[room]\ntitel = 'x'")
    with pytest.raises(Problem, match=r"mud\.example-4000\.toml: room\.titel"):
        learned(tmp_path).profile()


def test_a_file_that_is_being_edited_is_not_overwritten(tmp_path):
    hero = learned(tmp_path)
    hero.path.write_text("[room\n# half an hour's work")
    assert hero.keep(NAY).hear.refused.search("Nay.")
    assert "half an hour" in hero.path.read_text() and str(hero.path) in hero.failure


def test_play_goes_on_where_it_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    unsaved = learned(tmp_path / "file")
    assert unsaved.keep(NAY).hear.refused.search("Nay.") and "Cannot write" in unsaved.failure
