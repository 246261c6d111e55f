"""Connects sessions to the viewer."""

from collections.abc import Callable, Sequence
from pathlib import Path

from agent.mind.prompt_editor import PromptEditor
from agent.party.game import PartyGame
from agent.session.bot import Bot
from agent.session.live import Session
from agent.session.model_chooser import ModelChooser
from agent.settings import Settings
from agent.viewer.ending import Ending
from agent.viewer.heroes import Hero
from agent.viewer.live import live_routes
from agent.viewer.server import Viewer
from agent.viewer.setup import add_goal, add_models


def open_viewer(sessions: Sequence[Session], settings: Settings, quit_run: Callable[[], None]) -> Viewer:
    heroes = [Hero(session.board, editor_of(session.bot)) for session in sessions]
    ending, token = Ending(lambda: sessions[0].bot.game.over), settings.env.get("QUESTLING_TOKEN", "")
    routes = live_routes(heroes, quit_run, ending)
    parties = [session.bot for session in sessions if isinstance(session.bot.game, PartyGame)]
    add_goal(routes, heroes, [bot.settings.name for bot in parties if not bot.controller.arbiter.behaviour.has_goal])
    add_models(routes, ModelChooser(sessions, Path(".env").absolute()))
    return Viewer(routes, settings.host, settings.port, token, settings.socket, ending.announce)


def editor_of(bot: Bot) -> PromptEditor:
    return PromptEditor(bot.mind, direct=bot.settings.control == "direct")
