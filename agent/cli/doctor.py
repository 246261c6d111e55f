"""`doctor`: finds out before a long run what would stop it."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import typer

from agent.cli import private_crossfire
from agent.cli.app import MUD, command, say
from agent.cli.printing import counted
from agent.core.errors import Garbled, Problem
from agent.core.text import one_line
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.core.game import Game, Link
    from agent.models.base import Model

LISTEN = 12.0  # seconds
LOGIN_STEP = 10.0  # and this long after each line of a login, unless --seconds is given
LONGEST = 90.0
LINES_SHOWN = 200
MOST_LINKS = 4
REDIAL_AFTER = 0.5


@command("doctor", "url", "game", "name", "rules", *MUD, "model", "prompts", "home", "seconds")
def doctor(settings: Settings) -> None:
    """Check the prompts, server and models, and try three goals. With a URL, show its lines beside their parse."""
    from agent.lab.trial import try_model
    from agent.mind.templates import Templates
    from agent.models.health_check import check_model
    from agent.session.bot import models_of, with_default_models

    def model_checks() -> str:
        models, fallback = models_of(with_default_models(settings))
        prompt = Templates(None, "").text("doctor.txt", {})
        checks.extend(("model", partial(model_check, model, prompt)) for model in models)
        return ", ".join(model.spec for model in models) or f"none is set up, so '{fallback}' will decide"

    def model_check(model: "Model", prompt: str) -> str:
        """The first model that answers is the one that will play."""
        result = check_model(model, prompt, settings.home)
        if all(name != "goals" for name, _ in checks):
            checks.append(("goals", partial(try_model, model, settings, say)))
        return result

    checks: list[tuple[str, Callable[[], str]]] = [
        ("prompts", partial(_prompts, settings)),
        ("server", partial(_server, settings)),
        ("models", model_checks),
    ]
    failed = False
    for name, check in checks:  # the list grows: `model_checks` adds one for each model
        try:
            say(f"ok {name}: {check()}")
        except Problem as problem:
            failed = True
            say(f"FAILED {name}: {problem}")
    raise typer.Exit(failed)


def _prompts(settings: Settings) -> str:
    from agent.core.state import State
    from agent.mind.prompt_context import prompt_context
    from agent.mind.prompts import Prompts

    folder = settings.prompt_folder
    for game in {"realm", *(path.name for path in folder.glob("*/") if path.name not in ("compact", "examples"))}:
        prompts = Prompts(folder, game, settings.prompt_tokens)
        prompts.check(prompt_context(State()))
        if faults := [*prompts.templates.broken.values(), *prompts.strays]:
            raise Problem(" ".join(faults))
    return f"all render, from {folder}"


def _server(settings: Settings) -> str:
    from agent.games import open_game
    from agent.memory import Memory
    from agent.servers.catalog import new_world
    from agent.session.bot import login_of

    if private_crossfire.is_wanted(settings):
        with private_crossfire.started(settings, port=0) as server:
            return f"a private Crossfire starts, in {server.folder}"
    if not settings.url:
        new_world(settings.game, 0, settings.rules)
        return f"no URL is given, so `play` will host its own {settings.game}"
    game = open_game(settings.game, login_of(settings), Memory())
    heard = _visit(game, settings)
    if not game.present:
        remedy = (
            "Check the login steps, or listen longer with --seconds." if heard else "Check the URL's scheme and port."
        )
        raise Problem(f"{counted(len(heard), 'line')} came, but {settings.name} did not get into the world. {remedy}")
    for finding in game.findings():
        print(f"  {ascii(one_line(finding, 200))[1:-1]}".replace("\\\\", "\\"))
    return f"{settings.name} is in the world. {game.observe().situation}{_advice_on_profile(settings, heard)}"


def _advice_on_profile(settings: Settings, lines: list[str]) -> str:
    from agent.games.mud.profile_files import fitting_profile
    from agent.games.mud.telnet.link import PROMPT, UNENDED
    from agent.games.mud.words import plain

    if not settings.url.lower().startswith("telnet"):
        return ""
    name = fitting_profile([plain(line.removeprefix(UNENDED).removeprefix(PROMPT)) for line in lines])
    return f" The profile that fits is {name}."


def _visit(game: "Game", settings: Settings) -> list[str]:
    """A login may take more than one link: one to find that the name is unknown, and one to register it."""
    link, help_out = game.link(), _helper(game, settings)
    heard: list[str] = []
    for links_left in reversed(range(MOST_LINKS)):
        try:
            link.open()
            _listen(game, link, settings.seconds, heard, help_out)
            break
        except OSError as error:
            reason = error.strerror or error
            if not (links_left and heard and settings.url.lower().startswith("telnet")) or game.present:
                raise Problem(f"{settings.url}: {reason}. Start the server, or check the URL.") from None
            _show("", f"link: {reason}")
        finally:
            link.close()
        time.sleep(REDIAL_AFTER)
    return heard


def _helper(game: "Game", settings: Settings) -> Callable[[], bool]:
    """A function that puts the game's questions to the model and the user, and tells whether one is open."""
    from agent.cli.terminal_questions import TerminalQuestions, can_type
    from agent.mind.side_questions import put_side_question
    from agent.session.live import calls_of

    calls, terminal = calls_of(settings, game), TerminalQuestions()
    game.adviser.has_model = calls is not None

    def help_out() -> bool:
        if calls:
            calls.collect()
            put_side_question(game.adviser, calls)
        if (question := game.question) and not can_type():
            remedy = "Run this in a terminal, or `play`, and answer it."
            raise Problem(f'The login stopped at "{one_line(question.lines[-1], 100)}". {question.why}. {remedy}')
        if question and (text := terminal.answer_to(settings.name, vars(question))) is not None:
            game.answer(text)
        return bool(question or game.adviser.waiting or (calls and calls.pending))

    return help_out


def _listen(game: "Game", link: "Link", seconds: float | None, heard: list[str], help_out: Callable[[], bool]) -> None:
    """Log in and do nothing. What we send is not shown, since it holds the password."""
    game.connected(time.time())
    began = time.monotonic()
    end = began + (seconds or LISTEN)
    while time.monotonic() < end and not game.over:
        if help_out() and not seconds:
            began = time.monotonic()
            end = max(end, began + LOGIN_STEP)
        for line in link.receive(0.05):
            heard.append(line)
            if not (seconds or game.present):
                end = max(end, min(time.monotonic() + LOGIN_STEP, began + LONGEST))
            try:
                kinds = [event.kind for event in game.read(line, time.time())]
                parse = ", ".join(filter(None, [game.parsed(line), *kinds]))
            except Garbled:
                parse = "skipped"
            if len(heard) <= LINES_SHOWN:
                _show(line, parse)
        for event in game.poll(time.time()):
            _show("", f"{event.kind}: {event.text}")
        for each in game.due_commands(time.time()):
            link.send(each)
    for each in game.farewell():
        link.send(each)


def _show(line: str, parse: str) -> None:
    print(f"  {ascii(line.lstrip(chr(0))[:90])[1:-1]:<90} | {ascii(one_line(parse))[1:-1]}")
