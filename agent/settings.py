"""Every setting, once. Each is a flag, and a QUESTLING_ variable in the environment or in .env."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from agent.core.clock import TICK_SECONDS
from agent.core.errors import Problem
from agent.core.files import INSTALLED, PROMPTS
from agent.core.personas import own_copy, persona_at
from agent.core.text import HERO_NAME, first_complaint
from agent.env_file import OURS, read_env

PREFIX = "QUESTLING_"
SECRETS = ("GEMINI_API_KEY", "GOOGLE_API_KEY", "OPENAI_API_KEY", "QUESTLING_PASSWORD", "QUESTLING_GAME_KEY")
WITHOUT_FLAG = ("QUESTLING_TOKEN", "QUESTLING_MODEL_TIMEOUT")
Seconds = Annotated[float, Field(ge=0, le=10**9)]


def flag(default: Any, about: str, **limits: Any) -> Any:
    return Field(default, description=about, **limits)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    # The game
    url: str = flag("", "The server: tcp://, ws(s)://, telnet(s)://, crossfire:// or tangram://. None: host a game.")
    game: str = flag("realm", "What to host: realm, crafter or crossfire. Over tcp://, also a Python file of yours.")
    name: str = flag("Questling", "The hero's name.")
    seed: int | None = flag(
        None, "Host a new world, made from this. Without it, play goes on in the last realm.", ge=0, lt=2**31
    )
    tick: float = flag(TICK_SECONDS, "Seconds a tick, in a hosted game.", ge=0.005, le=60)
    sync: bool = flag(False, "Make a hosted game wait for each decision.")
    rules: Path | None = flag(None, "A rulebook in place of the shipped one.")
    guess: Literal["rules", "none", "true", "guide"] = flag(
        "rules", "The hero's first guess at the realm's rules: rules, or none. See docs/learning.md."
    )
    learning: bool = flag(True, "Let the hero revise its first guess at the rules.")
    profile: str = flag("", "A telnet MUD's profile: a shipped name or a TOML file.")
    create: bool = flag(False, "Make the character where the server does not know the name.")
    character: str = flag("", "With --create: a race, a class and the like, in the server's words: 'elf mage'.")
    account: str = flag("", "The account on a telnet MUD, if it is not the hero's name.", pattern=r"^[\w@.+ -]{0,80}$")
    fingerprint: str = flag("", "Trust the telnets:// certificate that has this SHA-256 fingerprint.", max_length=200)
    seconds: Seconds | None = flag(None, "Stop after this long.")

    # The mind
    model: list[str] = flag([], "gemini:ID, openai:ID, ollama:ID, autopilot, random or none. Repeat it for fallbacks.")
    control: Literal["skills", "direct"] = flag("skills", "What the model chooses: skills, or single key presses.")
    prompts: Path | None = flag(None, "A folder with the prompt files that you have changed.")
    compact: bool | None = flag(None, "Use the prompts for small models. By default, for ollama: models.")
    prompt_tokens: int = flag(2500, "Trim the oldest memories from a request past this size.", ge=100)
    reflexes: bool = flag(True, "Fight, flee and eat without being told.")
    owner: list[str] = flag([], "A player whose speech is an order. Repeat it for more.")
    generous: bool = flag(False, "Let the hero give away its gear, or what its plan needs, when a player asks.")
    explain: bool = flag(False, "Say aloud why, after each move that the model names.")

    # The budget
    interval: Seconds | None = flag(None, "Least seconds between model calls, in place of the per-minute limit.")
    hours: float | None = flag(None, "Spread the day's quota over this many hours.", gt=0, le=10**5)
    max_calls: int | None = flag(None, "A hard cap on model calls.", ge=0)
    max_tokens: int | None = flag(None, "A hard cap on tokens, in and out.", ge=0)
    max_cost: float | None = flag(None, "A hard cap on money, by the prices in limits.toml.", ge=0)
    chain: bool = flag(True, "Link Gemini's replies. Without it, nothing is stored at the provider.")

    # The viewer, and what is kept
    host: str = flag("127.0.0.1", "The address to listen on. Beyond loopback the viewer needs QUESTLING_TOKEN.")
    port: int | None = flag(
        None, "By default 8765 for the viewer, 7777 for a game, 13327 for Crossfire. 0 picks one.", ge=0, le=65535
    )
    socket: Path | None = flag(None, "Serve the API on this Unix socket too.")
    browser: bool = flag(True, "Open the viewer in a browser.")
    home: Path = flag(user_data_path("questling", appauthor=False), "The folder for all stored data.")
    record: bool = flag(True, "Record the run, for replay and report.")
    json_file: Path | None = Field(None, alias="json", description="Write a report to this file.")

    # Episodes
    seeds: str = flag("1-10", "Seeds, such as 1-100 or 3,7,20-25. With --goals, 1 unless given.")
    ticks: int | None = flag(None, "The length of an episode: 4,000 in the realm, 10,000 in Crafter.", gt=0)
    jobs: int | None = flag(None, "Episodes at once. By default, one for each core.", gt=0, le=1024)
    latency: Seconds = flag(2.0, "Seconds charged to the virtual clock for each model call.")
    until: str = flag("", "End an episode at this milestone.")
    goals: str = flag(
        "", "Play goals of the suite: all, or names and .toml files with commas between. See docs/goals.md."
    )
    changes: str = flag("", "Change the server's rules, and tell the hero nothing: all, or kinds. See docs/lab.md.")
    reuse: bool = flag(True, "Take finished episodes from earlier runs, where nothing that affects them has changed.")
    recordings: Path | None = flag(None, "Record each episode in this folder, for replay.")
    measure: str = flag("milestones", "What to compare: see docs/lab.md.")
    plot: Path | None = flag(None, "Draw the comparison in this SVG file.")
    scheduler: str = flag("", "Run the episodes on this Dask scheduler.")

    env: Mapping[str, str] = Field({}, repr=False, exclude=True)  # keys and hosts, under their usual names

    @field_validator("name")
    @classmethod
    def _plain(cls, name: str) -> str:
        if not HERO_NAME.fullmatch(name):
            raise ValueError("a name is a letter from A to Z, then up to 19 such letters or digits")
        return name

    @field_validator("model", "owner", mode="before")
    @classmethod
    def _listed(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("max_calls", "max_tokens", "prompt_tokens", "ticks", mode="before")
    @classmethod
    def _whole(cls, value: Any) -> Any:
        if isinstance(value, str) and "." in value:  # 1.000 would be read as 1
            raise ValueError("write a whole number, with no separators")
        return value

    @field_validator("control", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.strip().lower()

    @field_validator("home", "prompts", "rules", "socket", "json_file", "recordings", "plot")
    @classmethod
    def _expanded(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @property
    def prompt_folder(self) -> Path:
        """Where edits are read and saved. An installed package's own files are never written to."""
        if self.prompts and (persona := persona_at(self.prompts)):
            return own_copy(persona, self.home / "personas" / persona)
        if self.prompts and not self.prompts.is_dir():
            raise Problem(f"There is no folder {self.prompts}. Check --prompts, or make one with `questling init`.")
        return self.prompts or (self.home / "prompts" if INSTALLED else PROMPTS)

    @property
    def secrets(self) -> list[str]:
        return [self.env[name] for name in (*SECRETS, "QUESTLING_TOKEN") if name in self.env]


def load_settings(flags: Mapping[str, Any], folder: Path = Path()) -> Settings:
    """Flags win over the environment, and the environment over the .env in `folder`."""
    names = {f"{PREFIX}{(field.alias or name).upper()}" for name, field in Settings.model_fields.items()} - {
        f"{PREFIX}ENV"
    }
    written = read_env(folder / ".env")
    for name in written:
        near_miss = name not in SECRETS and get_close_matches(name, SECRETS[:3], cutoff=0.9)
        if near_miss or (name.startswith(PREFIX) and name not in (*names, *SECRETS, *WITHOUT_FLAG)):
            raise Problem(f".env sets {name}, which is no setting. See .env.example for the names.")
    ours = {name: value.strip() for name, value in os.environ.items() if name.startswith(OURS)}
    env = written | {name: value for name, value in ours.items() if value}
    values = {name.removeprefix(PREFIX).lower(): value for name, value in env.items() if name in names}
    try:
        return Settings.model_validate({**values, **flags, "env": env})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in flags else f"{PREFIX}{name.upper()}"
        raise Problem(f"Bad setting, {first_complaint(error)}. Change {source}.") from None
