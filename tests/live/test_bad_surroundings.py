"""Files, disks, output and memory that let the user down."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from agent.session.hosting import HostedGame
from agent.settings import Settings
from tests.live.rig import QUESTLING, questling, read_until, started

PLAY = ("play", "--no-browser", "--port=0", "--tick=0.02", "--seconds=1")
linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and ulimit")


def in_shell(line, *words, **options):
    """`line` is run by sh, with the command as "$@"."""
    command = ["sh", "-c", line, "sh", *QUESTLING, *words]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=120, **options)


@pytest.mark.parametrize(
    "content",
    ["Dig.\r\n".encode("utf-16"), b"Dig.\r\n" + "Never fight.\r\n".encode("utf-16-le")],
    ids=["written", "appended to"],
)
def test_a_goal_from_powershell_stops_the_start_and_names_the_cause(tmp_path, content):
    (tmp_path / "goal.txt").write_bytes(content)
    run = questling(*PLAY, "--prompts", tmp_path)
    [line] = run.stderr.splitlines()
    assert run.returncode == 1 and re.search(r"goal.txt is not UTF-8.*PowerShell", line)


def test_a_realm_that_cannot_be_saved_says_so_at_once_and_at_the_end(tmp_path):
    (tmp_path / "realm-questling.json.new").mkdir()
    first, last = questling(*PLAY, "--home", tmp_path).stderr.splitlines()
    assert "Cannot save the realm" in first and "was not saved" in last


@linux
def test_a_full_disk_is_not_blamed_on_another_bot():
    [line] = in_shell('ulimit -f 0; exec "$@"', *PLAY).stderr.splitlines()
    assert "Make room" in line and "Another bot" not in line


@linux
@pytest.mark.parametrize("redirection", [">/dev/full", ">/dev/full 2>&1", ">&-", "<&- >&- 2>&-", "| true"])
def test_output_that_is_full_or_closed_does_not_end_the_run(redirection):
    run = in_shell(f'"$@" {redirection}', *PLAY, "--json=run.json")
    assert run.returncode == 0 and "Traceback" not in run.stderr and "Exception" not in run.stderr
    assert json.loads(Path("run.json").read_text())["episodes"]


@linux
def test_a_result_that_was_lost_is_a_failure():
    run = in_shell('"$@" >/dev/full', "eval", "realm", "--seeds=1", "--ticks=20", "--json=run.json")
    [line] = run.stderr.splitlines()
    assert run.returncode == 1 and "No space left" in line and Path("run.json").exists()


@linux
def test_output_that_nobody_reads_does_not_hang_the_run():
    unread, pipe = os.pipe()
    os.set_blocking(pipe, False)
    with suppress(BlockingIOError):
        while True:
            os.write(pipe, b"x" * 4096)
    os.set_blocking(pipe, True)
    run = in_shell('exec "$@"', *PLAY, "--json=run.json", stdout=pipe)
    os.close(unread), os.close(pipe)
    assert (run.returncode, run.stderr) == (0, "") and Path("run.json").exists()


@linux
@pytest.mark.parametrize("megabytes", [60, 250, 700])
def test_a_memory_cap_is_kept_to_or_named(megabytes):
    run = in_shell(f'ulimit -v {megabytes * 1024}; exec "$@"', *PLAY)
    assert "Traceback" not in run.stderr
    assert run.returncode == 0 or (megabytes < 700 and "memory" in run.stderr.lower())


@linux
def test_closing_the_terminal_stops_it_in_good_order():
    with started(
        *PLAY, "--seconds=100", "--json=run.json", preexec_fn=lambda: signal.signal(1, signal.SIG_DFL)
    ) as play:
        read_until(play, "Watch at")
        play.send_signal(signal.SIGHUP)
        assert play.wait(60) == 0 and Path("run.json").exists()


def test_on_windows_the_hosted_game_gets_a_hidden_console_of_its_own(monkeypatch):
    given = {}
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x8000000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: given.update(options))
    HostedGame(Settings())
    assert given["creationflags"] == 0x8000000


def test_the_first_run_prefers_wheels_to_a_compiler(monkeypatch, tmp_path):
    import run

    commands = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    run.provide()
    assert "--prefer-binary" in commands[0]
