"""`doctor`: finds out before a long run what would stop it."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import typer

from agent.cli.app import command, say
from agent.cli.printing import counted
from agent.core.errors import Garbled, Problem
from agent.core.text import one_line
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.core.game import Game, Link

LISTEN = 12.0  # seconds
LOGIN_STEP = 8.0  # and this long after each line of a login, unless --seconds is given
LONGEST = 90.0
LINES_SHOWN = 200


@command(
    "doctor", "url", "game", "name", "rules", "profile", "create", "character", "model", "prompts", "home", "seconds"
)
def doctor(settings: Settings) -> None:
    """Check the prompts, the models and the server. With a URL, show its raw lines beside their parse."""
    from agent.mind.templates import Templates
    from agent.models.health_check import check_model
    from agent.session.bot import models_of, with_default_models

    def model_checks() -> str:
        models, fallback = models_of(with_default_models(settings))
        prompt = Templates(None, "").text("doctor.txt", {})
        checks.extend(("model", partial(check_model, model, prompt, settings.home)) for model in models)
        return ", ".join(model.spec for model in models) or f"none is set up, so '{fallback}' will decide"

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

    if not settings.url:
        new_world(settings.game, 0, settings.rules)
        return f"no URL is given, so `play` will host its own {settings.game}"
    game = open_game(settings.game, login_of(settings), Memory())
    link = game.link()
    try:
        link.open()
        heard = _listen(game, link, settings.seconds)
    except OSError as error:
        raise Problem(f"{settings.url}: {error.strerror or error}. Start the server, or check the URL.") from None
    finally:
        link.close()
    if not game.present:
        remedy = (
            "Check the login steps, or listen longer with --seconds." if heard else "Check the URL's scheme and port."
        )
        raise Problem(f"{counted(len(heard), 'line')} came, but {settings.name} did not get into the world. {remedy}")
    return f"{settings.name} is in the world. {game.observe().situation}{_advice_on_profile(settings, heard)}"


def _advice_on_profile(settings: Settings, lines: list[str]) -> str:
    from agent.games.mud.profile_files import fitting_profile
    from agent.games.mud.telnet.link import UNENDED
    from agent.games.mud.words import plain

    if not settings.url.lower().startswith("telnet"):
        return ""
    name = fitting_profile([plain(line.removeprefix(UNENDED)) for line in lines])
    return f" The profile that fits is {name}."


def _listen(game: "Game", link: "Link", seconds: float | None) -> list[str]:
    """Log in and do nothing. What we send is not shown, since it holds the password."""
    game.connected(time.time())
    heard: list[str] = []
    began = time.monotonic()
    end = began + (seconds or LISTEN)
    while time.monotonic() < end and not game.over:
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
                print(f"  {ascii(line.lstrip(chr(0))[:90])[1:-1]:<90} | {ascii(one_line(parse))[1:-1]}")
        for event in game.poll(time.time()):
            print(f"  {'':<90} | {event.kind}: {ascii(one_line(event.text))[1:-1]}")
        for each in game.due_commands(time.time()):
            link.send(each)
    for each in game.farewell():
        link.send(each)
    return heard
