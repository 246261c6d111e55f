import gzip
import json
import os
from dataclasses import replace
from random import Random

import pytest

from agent.core.board import Board
from agent.core.clock import VirtualClock
from agent.core.errors import Problem
from agent.core.messages import Say
from agent.core.state import Thinking
from agent.lab.episode import Episode
from agent.lab.run_report import run_report
from agent.recording import writer as recorder_module
from agent.recording.file import make_room
from agent.recording.reader import Recording, latest_recording
from agent.recording.writer import Recorder
from agent.servers.catalog import new_world
from agent.session.recording import GUESSABLE, start_recording
from agent.settings import Settings
from tests.lab.running import MODEL, run
from tests.live.rig import Served, playing, until
from tests.realm_server.stage import Stage
from tests.standin import KEY, StandIn, best_ranked


@pytest.fixture(autouse=True)
def short_segments(monkeypatch):
    monkeypatch.setattr(recorder_module, "SEGMENT_BYTES", 20_000)


class Night:
    """A board that the test moves by hand, with a recorder on it."""

    def __init__(self, folder, secrets=(), **limit):
        self.path, self.board, self.clock, self.notices = folder / "night.jsonl.gz", Board("Ann"), VirtualClock(), []
        about = {"game": "realm", "started": self.clock()}
        self.recorder = Recorder(self.path, self.board, self.clock, about, secrets, self.notices, **limit)
        self.rng = Random(1)
        self.become(status="playing", in_charge="model", aim="tin_ore")

    def become(self, **changes):
        self.board.state = replace(self.board.state, **changes)
        self.recorder.take()

    def tell(self, kind, text, who="", **data):
        self.board.feed.add({"kind": kind, "text": text, "who": who, "data": data})
        self.recorder.take()

    def go_on(self, seconds, gaining=True):
        for _ in range(seconds // 10):
            self.clock.now += 10
            self.become(tick=self.board.state.tick + 10, thoughts=self.rng.randbytes(400).hex())
            if gaining:
                self.tell("gain", "Got 1 clay", items={"clay": 1})
            self.recorder.flush()

    def close(self):
        self.recorder.close()
        return Recording(self.path)


def test_every_moment_of_an_episode_comes_back_in_any_order(tmp_path):
    with StandIn() as standin:
        episode = Episode(new_world("realm", 1), Settings(seed=1, model=[MODEL], env=standin.env))
        board, began, moments = episode.bot.board, episode.clock(), []
        recorder = Recorder(tmp_path / "r", board, episode.clock, {"game": "realm"}, [], [])
        for _ in range(150):
            episode.step()
            episode.look()
            recorder.take()
            decisions = [(number, vars(decision)) for number, decision in board.decisions.since(0)]
            moments.append(
                json.dumps([episode.clock() - began + 0.01, board.picture(), board.feed.since(0), decisions])
            )
        recorder.close()
    recording = Recording(tmp_path / "r")
    assert (recording.name, recording.game, recording.length) == ("Questling", "realm", 67.5)
    assert {"decision", "milestone"} <= {mark["kind"] for mark in recording.marks}
    for at, picture, events, decisions in map(json.loads, moments + Random(1).sample(moments, 50)):
        assert recording.picture(at) == picture
        assert recording.events(at) == list(map(tuple, events))
        assert recording.decisions(at) == list(map(tuple, decisions))
    lines = [json.loads(line) for line in gzip.decompress((tmp_path / "r").read_bytes()).splitlines()]
    assert lines[0]["version"] == 1
    assert [line[0] for line in lines[1:]].count("picture") > 3


def test_a_live_run_is_recorded_without_its_key(tmp_path):
    with StandIn(choose=lambda asked: best_ranked(asked) | {"thoughts": f"I know {KEY}"}) as standin:
        words = "--model", MODEL, "--no-browser", "--port", 0, "--tick", 0.05, "--seconds", 4
        run(tmp_path, "play", *words, env=standin.env)
    path = latest_recording(tmp_path / "home")
    assert KEY.encode() not in gzip.decompress(path.read_bytes())
    assert Recording(path).picture(1e6)["status"] == "stopped"
    assert "(a local endpoint)" in run(tmp_path, "report")


@pytest.mark.parametrize("secret", ['pa"ss\\wörd-of-mine', "1", "status"])
def test_a_secret_is_hidden_whatever_its_shape(tmp_path, secret):
    night = Night(tmp_path, [secret])
    night.become(tick=1, doing=f"say {secret}!")
    night.tell("speech", f"Is it {secret}?", "Bob")
    recording = night.close()
    assert [recording.picture(0)[name] for name in ("doing", "tick", "status")] == ["say [secret]!", 1, "playing"]
    assert recording.events(0)[0][1]["text"] == "Is it [secret]?"


def test_the_user_is_told_when_blots_give_away_a_password_that_is_a_word(tmp_path):
    with Served(Stage().realm) as realm, playing(realm.url, tmp_path, env={"QUESTLING_PASSWORD": "dragon"}) as session:
        recorder = start_recording(session)
        assert not session.store.notices
        session.board.post(Say("A red dragon sleeps here."))
        until(lambda: session.store.notices == [GUESSABLE])
    recorder.close()
    assert b"dragon" not in gzip.decompress(latest_recording(tmp_path).read_bytes())


def test_a_file_cut_anywhere_opens_with_what_came_before(tmp_path):
    night = Night(tmp_path)
    night.go_on(600)
    whole, lengths = night.path.read_bytes(), []
    for cut in range(1000, len(whole), 397):
        night.path.write_bytes(whole[:cut])
        recording = Recording(night.path)
        lengths.append(recording.length)
        assert recording.picture(1e6)["tick"] == recording.length
    assert lengths == sorted(lengths)
    assert lengths[-1] >= 580
    night.path.write_bytes(whole + bytes(5000))  # as a power cut leaves it
    assert Recording(night.path).length >= 570


@pytest.mark.parametrize(
    ("parts", "told"),
    [
        ([], "not a Questling recording"),
        (['{"version": 1}'], "not a Questling recording"),
        (['{"format": "questling recording", "version": 2}'], "newer"),
        (['{"format": "questling recording", "version": 1}'], "before its first picture"),
        (['{"format": "questling recording", "version": 1}', '["picture",0,{}]\n["event",0,7]'], "damaged"),
        (['{"format": "questling recording", "version": 1}', '["event",0,' + "[" * 100_000 + "]"], "damaged"),
    ],
    ids=["empty", "foreign", "newer", "bare", "misshapen", "nested"],
)
def test_what_is_no_recording_is_refused(tmp_path, parts, told):
    (tmp_path / "r").write_bytes(b"".join(gzip.compress(f"{part}\n".encode()) for part in parts))
    with pytest.raises(Problem, match=told):
        Recording(tmp_path / "r")


def test_no_file_and_no_recordings_are_told(tmp_path):
    with pytest.raises(Problem, match="Cannot read"):
        Recording(tmp_path / "gone")
    with pytest.raises(Problem, match="Play first"):
        latest_recording(tmp_path)


def test_past_its_limit_a_run_loses_its_oldest_pictures_and_keeps_its_story(tmp_path):
    night = Night(tmp_path, limit=150_000)
    night.tell("death", "Died (goblin).", cause="goblin")
    night.go_on(100)
    opened_early = Recording(night.path)
    for _ in range(30):
        night.go_on(300)
        assert night.path.stat().st_size <= 150_000
    recording = night.close()
    assert recording.picture(0)["tick"] == recording.pictures_from > 5000
    assert recording.picture(9000)["tick"] == 9000
    assert recording.marks[0]["kind"] == "death"
    assert "910 clay" in run_report(recording)[0][0].summary
    assert opened_early.picture(50)["tick"] > 5000
    assert len(recording.events(9000)) == 200


def test_a_full_disk_is_told_once_and_nothing_is_lost_when_there_is_room_again(tmp_path):
    resource = pytest.importorskip("resource")  # not on Windows
    night, before = Night(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, before[1]))
    try:
        night.go_on(600)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert 0 < Recording(night.path).length < 600
    assert len(night.notices) == 1
    assert "play goes on" in night.notices[0]
    assert night.close().picture(300)["tick"] == 300


def test_the_oldest_recordings_make_room_but_not_one_that_is_being_written(tmp_path):
    for name, written in {"a.jsonl.gz": 0, "b.jsonl.gz": 10, "c.jsonl.gz": 999, "notes.txt": 0}.items():
        (tmp_path / name).write_bytes(bytes(100))
        os.utime(tmp_path / name, (written, written))
    for limit, left in ((200, "bcn"), (0, "cn")):
        make_room(tmp_path, now=1000, limit=limit)
        assert "".join(sorted(path.name[0] for path in tmp_path.iterdir())) == left


def test_the_report_prints_what_the_hero_wrote_whole_and_harmless(tmp_path):
    night = Night(tmp_path)
    night.tell("report", "Prices:\n- torch: 6\x1b[2J\n" + "- more\n" * 400, number=3, author="model")
    night.go_on(10)
    night.close()
    said = run(tmp_path, "report", night.path)
    assert "Report 3, by the model" in said and "\n    - torch: 6 [2J\n" in said and said.count("- more") == 400


@pytest.mark.parametrize(("times", "verdict"), [(12, "within"), (13, "over")])
def test_the_report_checks_how_often_a_futile_command_was_repeated(tmp_path, times, verdict):
    night = Night(tmp_path)
    night.become(tally={"futile": {"times": times, "command": "pull lever"}})
    night.go_on(10)
    night.close()
    said = " ".join(run(tmp_path, "report", night.path).split())
    assert f'Repeats: {verdict} the limit of 12; at most {times} with no effect in one setting ("pull lever")' in said


def test_the_report_tells_the_night_on_one_screen(tmp_path):
    night = Night(tmp_path)
    for number in range(40):
        night.tell("milestone", f"deed_{number}")
        night.tell("speech", "Fine day.", f"Dwarf{number}", npc=True)
    night.go_on(1000)
    night.tell("speech", "[bold]Hi[/bold]\x1b[2J\nthere", "Bob")
    night.go_on(600, gaining=False)
    night.tell("death", "Died (goblin).", cause="goblin")
    night.tell("gain", "Got 2 clay", items={"clay": 2})
    night.board.thinking = Thinking(status="out of quota", detail="The day is spent.")
    night.become(in_charge="autopilot")
    night.go_on(1200)
    night.board.thinking = Thinking(status="ready", available=True)
    night.become(status="reconnecting")
    night.go_on(400, gaining=False)
    night.become(status="playing")
    night.clock.now += 3600
    night.go_on(10)
    night.close()
    said = run(tmp_path, "report", night.path)
    assert len(said.splitlines()) <= 24
    for line in (
        "milestones 40, trades 0, kills 0; got 223 clay",
        "--at 1600 Died (goblin).",
        '--at 1000 Bob: "[bold]Hi[/bold] [2J there"',
        "Stalls: 1,",
        "--at 1000 10 min: nothing gained, found or built, aiming for tin ore",
        "--at 1600 20 min: The day is spent.",
        "--at 3200 60 min: nothing was recorded",
        "Outages: 3,",
        "--at 0 27 min: the model",
    ):
        assert line in " ".join(said.split())
