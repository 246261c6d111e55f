"""The parts of one bot, wired together. A live session and a headless episode run the same ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from agent.control.arbiter import Behaviour
from agent.control.controller import Controller
from agent.core.board import Board
from agent.core.clock import Clock
from agent.core.errors import Problem
from agent.core.game import Game, Login
from agent.core.rulebook import BLANK
from agent.games import open_game
from agent.memory import Memory
from agent.mind.calls import Calls, Dispatch
from agent.mind.loop import Mind
from agent.mind.prompts import Prompts
from agent.models.base import Model
from agent.models.budget import Budget
from agent.models.catalog import DEFAULT_GEMINI, open_model
from agent.models.router import Router
from agent.party.game import PartyGame
from agent.party.leader import Leader
from agent.party.member import Member
from agent.party.notices import PARTY, Party
from agent.settings import Settings

FALLBACKS = ("autopilot", "random", "none")


def with_default_models(settings: Settings) -> Settings:
    """Live play takes Gemini when there is a key and no model is named."""
    if settings.model or not settings.env.keys() & {"GEMINI_API_KEY", "GOOGLE_API_KEY"}:
        return settings
    return settings.model_copy(update={"model": list(DEFAULT_GEMINI)})


def models_of(settings: Settings) -> tuple[list[Model], str]:
    """The models in order of fallback, and who acts when none of them can."""
    specs, fallback = settings.model, "autopilot"
    if specs and specs[-1].lower() in FALLBACKS:
        specs, fallback = specs[:-1], specs[-1].lower()
    if early := [spec for spec in specs if spec.lower() in FALLBACKS]:
        raise Problem(f"Nothing after --model {early[0]} would ever be asked. Put it last.")
    return [open_model(spec, settings.env) for spec in specs], fallback


def settings_of_party(first: Settings) -> Settings:
    """Its first member's. A compact reply names one deed, which is no plan for several."""
    return first.model_copy(update={"name": PARTY, "compact": False})


def login_of(settings: Settings, claims: bool = True) -> Login:
    password, key = (settings.env.get(name, "") for name in ("QUESTLING_PASSWORD", "QUESTLING_GAME_KEY"))
    new_character = settings.create, settings.character
    guess = first_guess(settings)
    login = Login(
        settings.url, settings.name, password, key, guess, settings.profile, *new_character, settings.learning
    )
    login, home = replace(login, account=settings.account, fingerprint=settings.fingerprint), settings.home
    return replace(login, key_file=home / "claims.key", profiles=home / "profiles") if claims else login


def first_guess(settings: Settings) -> Path | None:
    if settings.guess in ("true", "guide"):
        raise Problem(f"--guess {settings.guess} is for `eval realm`. To play by a rulebook or a guide, give --rules.")
    if settings.guess == "none" and settings.game != "realm":
        raise Problem("Only the realm can be played with no first guess. Leave out --guess.")
    return BLANK if settings.guess == "none" else settings.rules


def budget_of(settings: Settings, share: float = 1) -> Budget:
    caps = settings.max_calls, settings.max_tokens, settings.max_cost
    return Budget(settings.interval, settings.hours, *caps, chain=settings.chain, share=share)


class Bot:
    def __init__(
        self,
        settings: Settings,
        memory: Memory,
        clock: Clock,
        dispatch: Dispatch,
        *,
        quota_home: Path | None = None,  # where the shared count of calls is kept; None keeps it in memory
        latency: float = 0,
        share: float = 1,
        claims: bool = False,  # its name, with a key that is kept in the home folder, as are learned profiles
        party: Party | None = None,  # of which it is a member; or which it is, if it goes by the party's name
    ) -> None:
        self.settings = settings
        is_party = party is not None and settings.name == PARTY
        self.game: Game
        if party and is_party:
            self.game = PartyGame(party, memory)
        else:
            self.game = open_game(settings.game, login_of(settings, claims), memory)
        self.board = Board(settings.name)
        models, fallback = models_of(settings)
        self.router = Router(models, budget_of(settings, share), clock, quota_home)
        direct = settings.control == "direct"
        behaviour = Behaviour(
            fallback,
            direct,
            settings.reflexes,
            tuple(settings.owner),
            settings.explain,
            "tick" not in settings.model_fields_set,
            settings.generous,
            has_goal=not party or party.has_one_goal == is_party,
        )
        self.controller = Controller(
            self.game, memory, self.board, behaviour, Random(f"{settings.seed} {settings.name}")
        )
        self.party_side: Leader | Member | None = None  # to be stepped between turns
        if party and isinstance(self.game, PartyGame):
            self.party_side = Leader(party, self.game, self.controller)
        elif party:
            self.party_side = Member(party, self.controller)
        prompts = Prompts(settings.prompt_folder, self.game.name, settings.prompt_tokens)
        calls = Calls(self.router, self.board, prompts, clock, dispatch, latency, settings.compact)
        self.mind = Mind(calls, self.game.adviser, direct, fallback, self.game.partnered, self.game.patience)
        self.mind.check_prompts()
        self._decided_by = [model.spec for model in models] or [fallback]

    @property
    def models(self) -> list[Model]:
        return self.router.models

    def use_models(self, models: Sequence[Model]) -> None:
        """On the mind's thread. With none, the fallback takes over."""
        self.mind.use(models)
        self._decided_by += [model.spec for model in models] or [self.mind.fallback]

    def report(self) -> dict[str, Any]:
        """One episode of a --json report."""
        tally = self.controller.tally
        return {
            "seed": self.settings.seed,
            "ticks": sum(tally.ticks_by.values()) + self.game.ticks_missed,
            **tally.counts(),
            "ticks_missed": self.game.ticks_missed,
            "inventory": dict(self.game.observe().inventory)
            if self.controller.memory.world and self.game.present
            else {},
            **self.spending(),
            "step_ms": {"p50": tally.step_ms(0.5), "p99": tally.step_ms(0.99)},
        }

    def spending(self) -> dict[str, Any]:
        usage = self.router.usage()
        return {
            "decided_by": list(dict.fromkeys(self._decided_by)),
            "model_calls": usage["calls"],
            "input_tokens": usage["input_tokens"],
            "output_tokens": usage["output_tokens"],
        }
