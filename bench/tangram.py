"""Seeded boards, played by a stand-in model that picks every enum at random: `python -m bench.tangram 1 200`."""

import sys
from collections import Counter
from random import Random

from agent.core.messages import OWN_PLAN
from tests.realm_client.rig import GEMINI
from tests.standin import StandIn, best_ranked
from tests.tangram.rig import Rig, kinds
from tests.tangram.table import Table


def measure(seeds):
    rng, counts, widest = Random(), Counter(), 0

    def at_random(asked):
        enums = {name: field["enum"] for name, field in asked.schema["properties"].items() if "enum" in field}
        enums["action"] = [action for action in enums["action"] if action != OWN_PLAN]  # it has no steps to write
        return best_ranked(asked) | {name: rng.choice(values) for name, values in enums.items()}

    with StandIn(at_random) as standin:
        rig = Rig(model=[GEMINI], env=standin.env)
        for seed in seeds:
            rng.seed(seed)
            rig.clock.now += 300  # the partner thinks, so that a long run stays within the daily quota
            table = Table.dealt(rng)
            before = table.poses
            sent = rig.turn(table)
            answer = rig.bot.board.decisions.since(0)[-1][1].answer
            piece, reference = answer["action"].removeprefix("place_").title(), answer.get("reference", "").title()
            counts["boards"] += 1
            holds = {
                "legal": sent[0].get("shape") == piece and table.legal(),
                "one play": kinds(sent).count("play") == 1,
                "explained": "finish chat" in kinds(sent),
                "no room on that side": "no room" in sent[-1].get("message", ""),
            }
            counts.update({name: 1 if held else 0 for name, held in holds.items()})
            stays = answer["relation"] == "in_place" and piece in before
            if reference in before and reference != piece and not stays:
                counts["with a reference"] += 1
                gap = table.gap(piece, reference)
                if gap > 1 and table.between(piece, reference):
                    counts["a piece between"] += 1
                else:
                    widest = max(widest, gap)
    return {**counts, "calls": len(standin.requests), "widest gap": round(widest, 3)}


if __name__ == "__main__":
    print(measure(range(int(sys.argv[1]), int(sys.argv[2]) + 1)))
