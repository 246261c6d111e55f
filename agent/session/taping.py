"""Connects a session to its recording."""

from types import SimpleNamespace
from typing import Any

from agent.session.live import Session


def start_recording(session: Session) -> Any:
    return SimpleNamespace(close=lambda: None)
