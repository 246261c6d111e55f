"""`report`: what happened in a recorded run, on one screen."""

import shutil
import time
from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, say, say_whole
from agent.cli.order import Hero
from agent.cli.printing import quoted, report_title
from agent.core.clock import duration
from agent.core.state import Decision
from agent.core.text import one_line
from agent.settings import Settings


@command("report", "home")
def report(
    settings: Settings,
    file: Annotated[Path | None, typer.Argument(help="A recording. By default, the latest.")] = None,
    hero: Hero = "",
) -> None:
    """Tell what happened in a run: gains, deaths, talk, stalls, repeats, outages, and the hero's own reports."""
    from agent.lab.run_report import run_report
    from agent.recording.reader import Recording, latest_recording, party_members

    recording = Recording(file.expanduser() if file else latest_recording(settings.home, hero))
    started, width = recording.header.started, shutil.get_terminal_size((120, 24)).columns

    def clock(at: float, form: str) -> str:
        return "" if started is None else time.strftime(form, time.localtime(started + at))

    topics, written = run_report(recording)
    when = clock(0, " from %a %d %b %H:%M") + clock(recording.length, " to %a %H:%M")
    say(f"{recording.name} played {recording.game} for {duration(recording.length)}{when}.")
    others = ", ".join(party_members(recording.path))
    hint = f" For {others}, pass --hero NAME." if others else ""
    at_first = recording.header.decided_by
    asked = dict.fromkeys(line.model for _, line in recording.lines("decision") if isinstance(line, Decision))
    later = "".join(f", and later by {model}" for model in asked if f"{model} " not in f"{at_first} ")
    say(f"Set to be decided by {at_first}{later}.{hint}")
    for topic in topics:
        say(f"{topic.title}: {topic.summary}"[:width])
        for moment in topic.moments:
            place = f"  {clock(moment.at, '%H:%M  ')}--at {ceil(moment.at):<{len(str(ceil(recording.length)))}}  "
            print(place, end="")
            say(one_line(moment.text, max(20, width - len(place))))
    for at, event in written:
        say(f"{report_title(event.data)}, {clock(at, 'at %H:%M, ')}--at {ceil(at)}:")
        say_whole(event.text)
    if recording.pictures_from:
        say(f"To save room, pictures before --at {recording.pictures_from:.0f} were dropped.")
    say(f"See a moment: questling replay {quoted(recording.path)} --at SECONDS")
