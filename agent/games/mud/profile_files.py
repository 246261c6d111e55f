"""Reads profiles: a shipped one, with other files laid over it."""

from pathlib import Path
from typing import Any, NamedTuple, get_args, get_type_hints

from pydantic import RootModel, ValidationError

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.core.text import first_complaint, read_toml
from agent.games.mud.entries import Pattern, Table, Texts, Words
from agent.games.mud.overlay import Kind, NearMiss, overlaid
from agent.games.mud.profile import Profile

SHIPPED = RULES / "profiles"


class Layer(NamedTuple):
    """A profile's file, as it was read."""

    path: Path
    tables: dict[str, Any]


def load_profile(name: str, default: str) -> Profile:
    """A shipped profile, or a file laid over the one that it names as `base` (else over `default`)."""
    base, own = own_layer(name, default)
    return laid_over(base, [own] if own else [])


def own_layer(name: str, default: str) -> tuple[str, Layer | None]:
    """The shipped profile that --profile means, and the user's file if it names one."""
    if (name.lower() or default) in _shipped():
        return name.lower() or default, None
    path = Path(name).expanduser()
    if not path.is_file():
        raise Problem(f"There is no profile '{name}'. Give --profile one of {', '.join(_shipped())}, or a TOML file.")
    own = read_layer(path)
    return base_of(own, default), own


def base_of(layer: Layer, default: str) -> str:
    base = str(layer.tables.get("base", default)).lower()
    if base not in _shipped():
        raise Problem(f"{layer.path}: there is no base '{base}'. Name one of {', '.join(_shipped())}.")
    return base


def laid_over(base: str, layers: list[Layer]) -> Profile:
    """A fault is blamed on the first file that has it."""
    tables = read_layer(SHIPPED / "generic.toml").tables
    if base != "generic":
        tables = overlaid(tables, read_layer(SHIPPED / f"{base}.toml").tables, _kind_of)
    profile = Profile.model_validate(tables)
    for path, own in (layer for layer in layers if layer.tables):
        try:
            tables = overlaid(tables, {name: table for name, table in own.items() if name != "base"}, _kind_of)
            profile = Profile.model_validate(tables)
        except ValidationError as error:
            raise Problem(f"{path}: {first_complaint(error)}. Mend that entry; see docs/muds.md.") from None
        except NearMiss as error:
            raise Problem(f"{path}: {error}") from None
    return profile


def fitting_profile(lines: list[str]) -> str:
    """The shipped one of whose marks a server's lines bear the most, if they bear more than one."""
    marks = {name: laid_over(name, []).marks.root for name in _shipped()}
    borne = {name: len([mark for mark in its if any(map(mark.search, lines))]) for name, its in marks.items()}
    best = max(borne, key=borne.__getitem__)
    return best if borne[best] > 1 else "generic"


def read_layer(path: Path) -> Layer:
    return Layer(path, read_toml(path, RootModel[dict[str, Any]]).root)


def _shipped() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def _kind_of(entry: tuple[str, ...]) -> Kind:
    """By its type in `Profile`."""
    shape: Any = Profile
    for name in entry:
        is_table = isinstance(shape, type) and issubclass(shape, Table)
        shape = get_type_hints(shape, include_extras=True).get(name) if is_table else (None, *get_args(shape))[-1]
    return {Words: Kind.WORDS, Pattern: Kind.LIST, Texts: Kind.LIST}.get(shape, Kind.OTHER)
