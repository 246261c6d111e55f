"""Whatever a prompt names, an order accepts in those words, all through recordings of real servers."""

import re

import pytest

from agent.games.mud.words import bare
from agent.language.parser import parse
from tests.mud.test_seeing import replayed


def named_in(seen):
    """Each name as the model reads it, with a verb that should take it."""
    for sight in seen.sees:
        yield "examine", re.sub(r"( \(a player\)| \(it has attacked you\))*( x\d+)?$", "", sight)
    yield from (("drop", name) for name in seen.inventory)
    yield from (("go to", name) for name in re.findall(r"\(to (.+?)\)[,.]", seen.situation))
    for line in (*seen.knows, *seen.places):
        if room := re.match(r"([^\"]+?),? \d+ steps? away", line):
            yield "go to", room[1]
    for wares in re.findall(r"For sale here: (.+?\))\.", seen.situation):
        yield from (("buy", name) for name in re.findall(r"(?:^|, )(.+?) \(\d+.*?\)", wares))


@pytest.mark.parametrize("family", ["circle", "rom", "lp"])
def test_an_order_takes_every_name_that_a_prompt_shows(family):
    checked, misread = set(), []

    def check(game):
        for verb, name in set(named_in(game.observe())) - checked:
            checked.add((verb, name))
            read = parse(f"{verb} {name}", game.verbs(), game.nouns())
            if [bare(node.noun) for node in getattr(read, "nodes", ())] != [bare(name)]:
                misread.append((verb, name, read))

    replayed(family, family, check)
    assert not misread
    assert {verb for verb, _ in checked} >= {"examine", "go to", "buy"}
