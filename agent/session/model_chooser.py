"""Gives running heroes another model, or none, and keeps the choice in .env."""

import os
import threading
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from agent.core.errors import Problem
from agent.core.state import Json
from agent.env_file import update_env
from agent.mind.templates import Templates
from agent.models.base import FaultKind, Model
from agent.models.catalog import open_model, value_of
from agent.models.choice import SERVICES, Choice, installed_in_ollama
from agent.models.health_check import FailedCheck, check_model
from agent.session.live import Session
from agent.session.recording import SCRIPTED
from agent.settings import SECRETS

MODEL = "QUESTLING_MODEL"
# The usual remedies speak of flags and variables, which the form does not have.
REMEDIES = {
    FaultKind.BAD_KEY: "The service refused the call for want of a good key. Paste the key, all of it.",
    FaultKind.UNKNOWN_MODEL: "The service has no model of that name. Check the name; for Ollama, pull it first.",
    FaultKind.UNREACHABLE: "The service cannot be reached. Check the address, the network, and that it runs.",
}


class ModelChooser:
    """Called from the viewer's threads."""

    def __init__(self, sessions: Sequence[Session], env_file: Path) -> None:
        self._sessions = sessions
        self._deciding = [it for it in sessions if it.bot.settings.model != ["none"]] or sessions  # not under --me
        self._settings = sessions[0].bot.settings
        self._env = dict(self._settings.env)
        self._saved_env = self._env  # as the next start would find it
        self._env_file = env_file
        self._choosing = threading.Lock()

    def describe(self) -> Json:
        services = {
            name: {"has_key": it.has_key(self._env), "address": it.shown_address(self._env), "usual": it.usual_models}
            for name, it in SERVICES.items()
        }
        in_use = [model.spec for model in self._deciding[0].bot.models]
        return {"in_use": in_use, "services": services, "file": str(self._env_file)}

    def installed(self, address: str) -> list[str]:
        return installed_in_ollama(self._env | Choice("ollama", address=address).variables(self._env))

    def choose(self, choice: Choice) -> Json:
        """Nothing changes unless the model answers."""
        with self._alone():
            env = self._env | choice.variables(self._env)
            models = self._open(choice, env)
            answered = self._test(models[0])
            for session in self._sessions:
                session.hide(choice.key)
            for session in self._deciding:
                session.use_models(models)
            self._env = env
            return {"text": answered, "unsaved": self._save(choice), **self.describe()}

    def switch_off(self) -> Json:
        """Keys and addresses stay."""
        with self._alone():
            for session in self._deciding:
                session.use_models([])
            fallback = self._deciding[0].bot.mind.fallback
            text = f"From now on the hero is played by {SCRIPTED[fallback]}."
            return {"text": text, "unsaved": self._write({MODEL: fallback}), **self.describe()}

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._choosing.acquire(blocking=False):
            raise Problem("Another model is still being tried. Wait for its result.")
        try:
            yield
        finally:
            self._choosing.release()

    def _open(self, choice: Choice, env: Mapping[str, str]) -> list[Model]:
        service = SERVICES[choice.service]
        if choice.model and choice.model in (env.get(name) for name in SECRETS):
            raise Problem("That is a key, where the model's name belongs. Name the model.")
        if service.key_names and not service.has_key(env) and service.address(env) == service.usual_address:
            raise Problem("That service needs a key. Paste yours.")
        return [open_model(spec, env) for spec in choice.specs()]

    def _test(self, model: Model) -> str:
        try:
            return check_model(model, Templates(None, "").text("doctor.txt", {}), self._settings.home)
        except FailedCheck as failed:
            raise Problem(REMEDIES.get(failed.kind, str(failed))) from None

    def _save(self, choice: Choice) -> str:
        """Why it could not be."""
        service = SERVICES[choice.service]
        variables = service.variables(self._env)
        if variables == service.variables(self._saved_env):
            variables = {}
        has_moved = service.address(self._env) != service.address(self._saved_env)
        model = {MODEL: choice.specs()[0] if choice.model else ""}
        if not (failure := self._write(variables | model, keep_old=variables if has_moved else ())):
            self._saved_env = self._saved_env | variables
        return failure

    def _write(self, variables: Mapping[str, str], keep_old: Container[str] = ()) -> str:
        """Why it could not. The environment wins over the file, and so could pair a key with another's address."""
        for name, value in variables.items():
            if value_of(os.environ, name) not in ("", value):
                return f"{name} is set in the environment, which would win at the next start. Unset it there."
        try:
            update_env(self._env_file, variables, keep_old)
        except Problem as problem:
            return str(problem)
        return ""
