"""Connects sessions to the viewer."""

from collections.abc import Callable, Sequence

from agent.mind.calls import uses_compact
from agent.mind.prompt_editor import PromptEditor
from agent.session.bot import Bot
from agent.session.live import Session
from agent.settings import Settings
from agent.viewer.ending import Ending
from agent.viewer.heroes import Hero
from agent.viewer.live import live_routes
from agent.viewer.server import Viewer


def open_viewer(sessions: Sequence[Session], settings: Settings, quit_run: Callable[[], None]) -> Viewer:
    heroes = [Hero(session.board, editor_of(session.bot)) for session in sessions]
    ending, token = Ending(lambda: sessions[0].bot.game.over), settings.env.get("QUESTLING_TOKEN", "")
    routes = live_routes(heroes, quit_run, ending)
    return Viewer(routes, settings.host, settings.port, token, settings.socket, ending.announce)


def editor_of(bot: Bot) -> PromptEditor:
    models = {model.spec: uses_compact(model, bot.settings.compact) for model in bot.models}
    return PromptEditor(bot.mind, models, direct=bot.settings.control == "direct")
