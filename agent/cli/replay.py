"""`replay`: a recording in the viewer."""

import threading
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, say, show_viewer, stop_on_signals, until_stopped
from agent.cli.order import Hero
from agent.core.errors import Problem
from agent.settings import Settings


@command("replay", "host", "port", "browser", "home", "seconds")
def replay(
    settings: Settings,
    file: Annotated[Path | None, typer.Argument(help="A recording. By default, the latest.")] = None,
    at: Annotated[float, typer.Option(metavar="SECONDS", help="Open at this moment, as `report` gives it.")] = 0,
    hero: Hero = "",
) -> None:
    """Watch a recorded run, at any speed and from any moment."""
    from agent.recording.reader import Recording, latest_recording
    from agent.viewer.replay import replay_routes
    from agent.viewer.server import Viewer

    recording = Recording(file.expanduser() if file else latest_recording(settings.home, hero))
    if not 0 <= at < recording.length + 1:
        raise Problem(f"The recording is {recording.length:.0f} s long. Give --at a moment within it.")
    stopping = threading.Event()
    stop_on_signals(stopping)
    viewer = Viewer(replay_routes(recording, at), settings.host, settings.port, settings.env.get("QUESTLING_TOKEN", ""))
    viewer.start()
    say(f"Replaying {recording.name} in {recording.game}, from {recording.path}.")
    show_viewer(viewer.url, settings.browser)
    for _ in until_stopped(stopping, settings.seconds):
        pass
    viewer.stop()
