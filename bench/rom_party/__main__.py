"""python -m bench.rom_party TEAM...: teams of three new characters on one server, by the server's own account.

The autopilot plays. A team is `alone`, or a party that hunts `apart` or `together`.
"""

import argparse
import json
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from agent.core.messages import Control
from agent.session.live import open_sessions
from agent.settings import Settings
from bench.rom_server import start_rom
from tests.live.rig import until
from tests.mud.rig import SECRETS
from tests.mud.rom import call

TEAMS = {"alone": "Sol", "apart": "Par", "together": "Tog"}  # how their names begin
CHARACTERS = {"wen": "human warrior", "mira": "elf cleric", "dak": "dwarf warrior"}
PULSES_A_SECOND = 4  # at any speed: a faster game does more in each


def names(team):
    return [TEAMS[team] + ending for ending in CHARACTERS]


def sessions_of(team, url, folder):
    profile = folder / f"{team}.toml"
    profile.write_text(f'base = "rom"\n[levelling]\ntogether = {json.dumps(team == "together")}\n')
    common = {"url": url, "home": folder, "profile": str(profile), "create": True, "env": SECRETS}
    characters = zip(names(team), CHARACTERS.values(), strict=True)
    heroes = [Settings(name=name, character=character, **common) for name, character in characters]
    return open_sessions(heroes, None, [] if team == "alone" else names(team), has_one_goal=team != "alone")


def play(teams, minutes, speed, stack):
    """Gives the server's accounts at the start and at the end."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    server, url = start_rom(Path(__file__).with_name("scribe.py"), folder, speed, stack)

    def account():
        told = call(server, "account")
        return told | {"minutes": told["pulses"] * speed / PULSES_A_SECOND / 60}

    sessions = [session for team in teams for session in sessions_of(team, url, folder)]
    for session in sessions:
        session.board.post(Control("pause"))  # until all are in
        session.start()
        stack.callback(session.stop)
    until(lambda: all(session.bot.game.present for session in sessions), 300)
    first = account()
    for session in sessions:
        session.board.post(Control("resume"))
    while (last := account())["minutes"] - first["minutes"] < minutes:
        assert not any(session.stopping.is_set() for session in sessions)
        time.sleep(2)
    return first, last


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teams", nargs="+", choices=TEAMS)
    parser.add_argument("--minutes", type=float, default=20, help="of the game's time")
    parser.add_argument("--speed", type=int, default=4)
    args = parser.parse_args()
    with ExitStack() as stack:
        first, last = play(args.teams, args.minutes, args.speed, stack)
    hours = (last["minutes"] - first["minutes"]) / 60
    for team in args.teams:
        gains = {
            name: last["players"][name]["experience"] - first["players"][name]["experience"] for name in names(team)
        }
        print(f"{team}: {sum(gains.values()) / hours:,.0f} experience an hour, in sum")
        for name, gain in gains.items():
            print(f"    {name}: {last['players'][name] | {'experience': gain}}")


if __name__ == "__main__":
    main()
