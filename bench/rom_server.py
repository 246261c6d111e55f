"""A fresh copy of the ROM port, run by a script that answers on its standard output."""

import os
import subprocess

from tests.mud.rom import copy_of_the_game, python


def start_rom(script, folder, speed, stack):
    """Gives the process and its URL."""
    game = copy_of_the_game(folder)
    env = os.environ | {"TIME_SCALE": str(speed), "PYTHONPATH": str(game)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    server = stack.enter_context(subprocess.Popen([python(), "-P", script], cwd=game, env=env, **pipes))
    stack.callback(server.kill)
    return server, f"telnet://127.0.0.1:{int(server.stdout.readline())}"
