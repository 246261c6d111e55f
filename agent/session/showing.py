"""Connects sessions to the viewer."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from agent.session.live import Session
from agent.settings import Settings


def open_viewer(sessions: Sequence[Session], settings: Settings, quit_run: Callable[[], None]) -> Any:
    return SimpleNamespace(url="", start=lambda: None, stop=lambda: None)
