"""Runs bots until it is time to stop: their game if we host it, their sessions, the viewer and the terminal."""

import gc
import tempfile
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from agent.cli import private_crossfire
from agent.cli.app import check_writable, complain, say, show_viewer, stop_on_signals, until_stopped, write_json
from agent.cli.terminal_questions import TerminalQuestions
from agent.core.errors import Problem
from agent.core.files import why_unwritten
from agent.session.hosting import HostedGame
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.session.live import Session


def run(
    heroes: Sequence[Settings], save: Path | None = None, members: Sequence[str] = (), has_one_goal: bool = False
) -> None:
    """The first hero's settings say where they all play, and how it is shown. `members` are those of a party."""
    settings = heroes[0]
    check_writable(settings.json_file)
    if save and (settings.url or settings.game.lower() != "realm"):
        raise Problem("Only a realm that we host can be kept in a file. Leave out --save.")
    stopping = threading.Event()
    with ExitStack() as stack:
        hosted = crossfire = None
        if private_crossfire.is_wanted(settings):
            crossfire = stack.enter_context(private_crossfire.started(settings, port=0))
            heroes = [private_crossfire.as_player_on(crossfire, hero) for hero in heroes]
            settings = heroes[0]
        elif not settings.url:
            hosted = HostedGame(settings, save)
            stack.callback(_pass_on_complaints, hosted)  # however the run ends: it may be that the world is unsaved
            stack.callback(hosted.stop)

        # Imported while the game starts, since both take a while.
        from agent.cli.console_log import ConsoleLog
        from agent.session.bot import with_default_models
        from agent.session.live import open_sessions
        from agent.session.recording import start_recording
        from agent.session.viewer import open_viewer

        url, seed = hosted.ready() if hosted else (settings.url, settings.seed)
        rules = settings.rules
        if hosted and hosted.rulebook and not rules:
            rules = _temporary_file(hosted.rulebook, stack)
        world = {"url": url, "seed": seed, "rules": rules}
        heroes = [with_default_models(hero).model_copy(update=world) for hero in heroes]
        sessions = open_sessions(heroes, hosted, members, has_one_goal)
        told_of = sessions if has_one_goal else sessions[: len(heroes)]  # such a party only passes orders on
        for session in sessions:
            if settings.record and session in told_of:
                stack.callback(start_recording(session).close)
            stack.callback(session.stop)
        viewer = open_viewer(sessions, settings, stopping.set)
        stack.callback(viewer.stop)
        for session in sessions:
            session.warm()
        gc.freeze()  # else the collector goes through all that is imported, and every hero waits for it
        stop_on_signals(stopping)
        for session in sessions:
            session.start()
        viewer.start()
        say(f"Playing at {url}" + (f" (our own {settings.game}, seed {seed})." if hosted else "."))
        if crossfire:
            say(f"That is a private server. Its world is kept in {crossfire.folder}.")
        elif hosted and settings.game.lower() != "realm":
            say("This world ends with the run.")
        show_viewer(viewer.url, settings.browser, "/?hero=all" if has_one_goal else "")

        printed_speech: deque[object] = deque(maxlen=50)
        logs = [ConsoleLog(session, printed_speech, named=len(sessions) > 1) for session in told_of]
        for log in logs[-1:] if has_one_goal else logs:
            log.tell_who_decides()
        questions = TerminalQuestions(f"at {viewer.url}")
        for _ in until_stopped(stopping, settings.seconds):
            for log in logs:
                log.update()
            _pass_on_answer(sessions, questions)
            if any(session.stopping.is_set() for session in sessions):
                break
            if crossfire:
                private_crossfire.check_running(crossfire)
            if hosted:
                _pass_on_complaints(hosted)
                if not hosted.alive:
                    raise Problem("The game that we host has ended. Run `questling serve` to see why.")
        for session in sessions:
            session.stopping.set()
    for log in logs:
        log.sum_up()
    if settings.json_file:
        episodes = [session.bot.report() for session in sessions[: len(heroes)]]
        party = {"party": sessions[-1].bot.spending()} if has_one_goal else {}
        write_json(settings.json_file, {"game": sessions[0].bot.game.name, "episodes": episodes, **party})
    if hosted and hosted.failed:
        raise typer.Exit(1)


def _pass_on_answer(sessions: Sequence["Session"], questions: TerminalQuestions) -> None:
    """Of several heroes' questions, the first is put first."""
    from agent.core.messages import UserAnswer

    for session in sessions:
        if question := (state := session.board.state).question:
            if (text := questions.answer_to(state.name, question)) is not None:
                session.board.post(UserAnswer(text, question["number"]))
            return


def _temporary_file(rulebook: str, stack: ExitStack) -> Path:
    """The heroes of a world with its own rules go on knowing them."""
    try:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "rules.toml"
        path.write_text(rulebook, encoding="utf-8")
    except OSError as error:
        raise Problem(f"Cannot write a temporary file: {why_unwritten(error, 'Check TMPDIR.')}") from None
    return path


def _pass_on_complaints(hosted: HostedGame) -> None:
    for line in hosted.complaints():
        complain(line)
