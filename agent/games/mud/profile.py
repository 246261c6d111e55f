"""What differs between MUDs, as data. agent/rules/profiles/generic.toml explains every entry."""

import codecs
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, RootModel, ValidationError, field_validator

from agent.core.errors import Problem
from agent.core.text import first_complaint, read_toml

SHIPPED = Path(__file__).parents[2] / "rules" / "profiles"
INHERITED = "..."  # in a list, stands for the entries of the base profile

Words = Annotated[
    tuple[str, ...], BeforeValidator(lambda words: words.lower().split() if isinstance(words, str) else words)
]
Seconds = Annotated[float, Field(ge=0.001, le=60)]


def listed(value: Any) -> Any:
    """One text stands for a list of it, and an empty text for an empty list."""
    return [value] * bool(value) if isinstance(value, str) else value


class Pattern(RootModel[tuple[re.Pattern[str], ...]]):
    """Any of several regular expressions."""

    @field_validator("root", mode="before")
    @classmethod
    def _compiled(cls, sources: Any) -> Any:
        try:
            return [re.compile(source, re.IGNORECASE) for source in listed(sources) if source]
        except (re.error, TypeError) as error:
            raise ValueError(f"not a regular expression ({error})") from None

    def __bool__(self) -> bool:
        return bool(self.root)

    def search(self, line: str) -> re.Match[str] | None:
        return next((found for pattern in self.root if (found := pattern.search(line))), None)

    def part(self, line: str, group: str) -> str | None:
        """That group of the match, or all of it if the pattern has no such group. None if there is no match."""
        found = self.search(line)
        return found and (found.groupdict().get(group, found[0]) or "")


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Limits(Table):
    pace: Seconds
    quiet: Seconds
    patience: Seconds
    stall: float = Field(ge=0)
    deaths: int = Field(ge=1)


class Wire(Table):
    encoding: str
    origin: str
    headers: dict[str, str]

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            return codecs.lookup(name).name
        except LookupError:
            raise ValueError("no such encoding") from None


class Step(Table):
    when: Pattern
    send: str


class Entry(Table):
    steps: tuple[Step, ...]
    done: Pattern
    refused: Pattern


class Manners(Table):
    verbs: Words
    attacks: Words
    partings: Words
    forbidden: Pattern
    separators: str
    attack_players: bool


class Commands(Table):
    look: str = Field(min_length=1)
    inventory: str
    equipment: str
    vitals: str
    examine: str
    take: str
    take_from: str
    loot: str
    drop: str
    wield: str
    wear: str
    remove: str
    eat: str
    open: str
    search: str
    light: str
    size_up: str
    attack: str
    flee: str
    rest: str
    rise: Annotated[tuple[str, ...], BeforeValidator(listed)]
    rescue: Annotated[tuple[str, ...], BeforeValidator(listed)]
    say: str
    tell: str
    more: str
    quit: str


class Dialect(Table):
    whole_names: bool
    first: str
    nth: str
    rounds: bool


class Layout(Table):
    title: Pattern
    coloured_title: Pattern
    exits: Pattern
    exit_row: Pattern
    phrases: bool
    things: Pattern
    players: Pattern
    being: Pattern
    item: Pattern
    dark: Pattern
    prompt: Pattern


class Hearing(Table):
    tell: Pattern
    speech: Pattern
    pager: Pattern
    vitals: Pattern
    refused: Pattern
    passing: Pattern
    closed: Pattern
    tired: Pattern
    lying: Pattern
    carried: Pattern
    carried_row: Pattern
    worn: Pattern
    worn_row: Pattern
    bare: Pattern
    arrives: Pattern
    leaves: Pattern
    strikes: Pattern
    struck: Pattern
    calm: Pattern
    slain: Pattern
    easy: Pattern
    death: Pattern
    moved: Pattern
    kicked: Pattern


class Leads(Table):
    told: Pattern
    nouns: dict[str, Words]


class Profile(Table):
    version: Literal[1]
    limits: Limits
    link: Wire
    login: Entry
    manners: Manners
    commands: Commands
    dialect: Dialect
    room: Layout
    hear: Hearing
    leads: Leads


def fill(template: str, **values: object) -> str:
    """In one pass, so that a value which holds braces stays as it is."""
    return re.sub(r"\{(\w+)\}", lambda slot: str(values.get(slot[1], slot[0])), template)


def load_profile(name: str, default: str) -> Profile:
    """A shipped profile, or a file laid over the one that it names as `base` (else over `default`)."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.toml"))}
    path = shipped.get(name.lower() or default) or Path(name).expanduser()
    if not path.is_file():
        raise Problem(f"There is no profile '{name}'. Give --profile one of {', '.join(shipped)}, or a TOML file.")
    own = _tables(path)
    base = str(own.pop("base", "generic" if path in shipped.values() else default)).lower()
    if base not in shipped:
        raise Problem(f"{path}: there is no base '{base}'. Name one of {', '.join(shipped)}.")
    tables = _tables(shipped["generic"])
    if base != "generic":
        tables = _overlaid(tables, _tables(shipped[base]))
    try:
        return Profile.model_validate(_overlaid(tables, own))
    except ValidationError as error:
        raise Problem(f"{path}: {first_complaint(error)}. Mend that entry; see docs/muds.md.") from None


def _tables(path: Path) -> dict[str, Any]:
    return read_toml(path, RootModel[dict[str, Any]]).root


def _overlaid(base: Any, own: Any) -> Any:
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {name: _overlaid(base.get(name), value) for name, value in own.items()}
    if isinstance(own, list) and isinstance(base, str | list):
        return [entry for value in own for entry in (listed(base) if value == INHERITED else [value])]
    if isinstance(own, str) and isinstance(base, str) and INHERITED in own.split()[:1]:
        return own.replace(INHERITED, base, 1)
    return own
