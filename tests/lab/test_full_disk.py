"""A disk that fills leaves each of the user's files whole, or as it was."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from agent.core.files import PROMPTS, write_whole
from tests.live.rig import QUESTLING, questling
from tests.released.rig import restore_home

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs ulimit, modes and links")


def on_a_full_disk(*words, blocks=0):
    """No file can grow past so many blocks of 512 bytes. Gives the complaint."""
    command = ["sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh", *QUESTLING, *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("blocks", [0, 1])
def test_init_leaves_no_part_of_a_file_and_is_finished_by_the_next(blocks):
    assert "Make room" in on_a_full_disk("init", blocks=blocks)
    assert files(Path("prompts")).items() <= files(PROMPTS).items()
    assert questling("init").returncode == 0
    assert files(Path("prompts")) == files(PROMPTS)
    assert stat.S_IMODE(Path(".env").stat().st_mode) == 0o600


def test_init_fills_an_empty_file_that_is_of_no_use_and_keeps_what_the_user_wrote():
    Path("prompts").mkdir()
    for name, text in {".env": "", "prompts/turn.txt": "", "prompts/goal.txt": "", "prompts/chat.txt": "Hi"}.items():
        Path(name).write_text(text)
    assert "goal.txt is empty" in questling("init").stdout
    assert "QUESTLING_PROMPTS=" in Path(".env").read_text()
    assert Path("prompts/turn.txt").read_bytes() == (PROMPTS / "turn.txt").read_bytes()
    assert (Path("prompts/goal.txt").read_text(), Path("prompts/chat.txt").read_text()) == ("", "Hi")


def test_an_export_that_failed_can_be_made_again_but_never_over_another():
    assert "Make room" in on_a_full_disk("change-rules", "mine.toml", blocks=1)
    assert files(Path()) == {}
    assert questling("change-rules", "mine.toml").returncode == 0
    written = files(Path())
    assert "Name a new file" in questling("change-rules", "mine.toml", "--seed", 2).stderr
    assert files(Path()) == written


def test_the_last_report_outlives_a_failed_one():
    Path("run.json").write_text("{}")
    code = "from pathlib import Path; from agent.cli.app import write_json; write_json(Path('run.json'), {})"
    done = subprocess.run(["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-c", code], capture_output=True)
    assert b"Make room" in done.stderr
    assert files(Path()) == {Path("run.json"): b"{}"}


def test_the_empty_recording_of_a_run_on_a_full_disk_hides_no_other(tmp_path):
    home = restore_home(tmp_path)
    (home / "recordings/20991231-235959-ada-1.jsonl.gz").touch()
    assert "Ada played realm" in questling("report", "--home", home).stdout


def test_a_file_keeps_its_mode_and_its_links():
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link").symlink_to("real")
    write_whole(Path("link"), "new")
    assert Path("link").is_symlink() and Path("real").read_text() == "new"
    assert stat.S_IMODE(Path("real").stat().st_mode) == 0o640


def test_a_pipe_is_written_to_and_not_replaced():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe:
        write_whole(Path(f"/dev/fd/{writing}"), "report")
        os.close(writing)
        assert pipe.read() == b"report"
