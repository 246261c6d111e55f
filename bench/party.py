"""`python -m bench.party FIRST LAST` times work that divides, for one hero and for parties, on those seeds.

No model is asked: the work is given as an order. The server's own account says when it is done.
"""

import sys
from statistics import median

from agent.core.messages import Order
from agent.lab.episode import Episode
from agent.lab.goals.scenario import Scenario
from agent.lab.party_episode import PartyEpisode
from agent.servers.catalog import rulebook_of
from agent.settings import Settings

NAMES = ("Ada", "Bo", "Cy", "Dee", "Eli")
MOST_TICKS = 6000
PACK = {"bread": 4, "wooden_pickaxe": 1}


def carried(realm, item):
    return sum(hero.items.get(item, 0) for hero in realm.party.values())


def stored(realm, item):
    return sum(chest.items.get(item, 0) for chest in realm.own("chest"))


WORK = {
    "chop 40 wood": lambda realm: carried(realm, "wood") >= 40,
    "mine 40 stone": lambda realm: carried(realm, "stone") >= 40,
    "build a chest, then repeat 15 times: chop 10 wood, then put 10 wood in the chest": (
        lambda realm: stored(realm, "wood") >= 150
    ),
}


def ticks_for(order, seed, size):
    realm = Scenario(rulebook_of("realm"), seed, NAMES[0], PACK, (), NAMES[1:size])
    settings = Settings(name=NAMES[0], model=["none"], seed=seed)
    episode = PartyEpisode(realm, settings, NAMES[:size]) if size > 1 else Episode(realm, settings)
    episode.run(10, lambda: episode.bot.game.present)
    began = episode.ticks
    episode.bot.board.post(Order(order))
    episode.step()
    episode.run(MOST_TICKS, lambda: WORK[order](realm) or not episode.bot.controller.orders.queue.waiting)
    return episode.ticks - began if WORK[order](realm) else None


def main(first, last):
    for order in WORK:
        runs = [{size: ticks_for(order, seed, size) for size in (1, 3, 5)} for seed in range(first, last + 1)]
        whole = [run for run in runs if all(run.values())]
        failed = {size: sum(1 for run in runs if not run[size]) for size in (1, 3, 5)}
        alone = sum(run[1] for run in whole)
        print(f"{order}: alone, a median of {median(run[1] for run in whole)} ticks; not done, by size: {failed}")
        for size in (3, 5):
            print(f"    {size} heroes: {sum(run[size] for run in whole) / alone:.0%} of one hero's ticks", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]))
