"""Connects a session to its recording."""

import os
import time
from itertools import count

from agent.games.mud.wire.secrets import is_word
from agent.models.base import Model
from agent.recording.file import make_room
from agent.recording.format import SUFFIX
from agent.recording.reader import recordings_in
from agent.recording.writer import Recorder
from agent.session.live import Session

FLUSH_EVERY = 6  # turns of the storage thread, so a crash loses about a second
TIDY_EVERY = 6000
SCRIPTED = {"autopilot": "the autopilot (no model)", "random": "random choice (no model)", "none": "reflexes only"}
GUESSABLE = "The recording blots out a word that is also your password, and so gives it away. Change it before sharing."


def decider(model: Model) -> str:
    """A stand-in on loopback may go by any name, so a figure says where its model was."""
    return f"{model.spec} ({'a local endpoint' if model.local else 'hosted'})"


def start_recording(session: Session) -> Recorder:
    bot, settings = session.bot, session.bot.settings
    folder = recordings_in(settings.home)
    path = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{settings.name.lower()}-{os.getpid()}{SUFFIX}"
    decided_by = ", then ".join(map(decider, bot.models)) or SCRIPTED[bot.mind.fallback]
    about = {"game": bot.game.name, "started": time.time(), "decided_by": decided_by}
    password, notices = settings.env.get("QUESTLING_PASSWORD", ""), session.store.notices
    recorder = Recorder(path, session.board, time.time, about, settings.secrets, notices)
    turns = count()

    def write() -> None:
        turn = next(turns)
        if turn % TIDY_EVERY == 0:
            make_room(folder, time.time())
        recorder.take()
        if turn % FLUSH_EVERY == 0:
            recorder.flush()
        if is_word(password) and password in recorder.blotted and GUESSABLE not in notices:
            notices.append(GUESSABLE)

    session.recorder = recorder
    session.writers.append(write)
    return recorder
