"""A realm as one versioned JSON file, so that a world outlives its server."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ValidationError

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.core.relations import Cell
from agent.core.rulebook import Rulebook, load_rulebook
from agent.core.text import first_complaint, one_line
from agent.servers.claims import Claim
from agent.servers.realm.barter import REPLIES, TEMPERS
from agent.servers.realm.realm import SIZES, Realm
from agent.servers.realm.things import UNDERFOOT, Creature, Fixture, Hero

VERSION = 2


class Header(BaseModel):
    version: int


class Save(Header):
    """Open offers are left out: they lapse when the players leave."""

    world: str
    seed: int
    now: int
    last_id: int
    random: tuple[int, tuple[int, ...], None]
    legend: dict[str, str]
    rows: list[str]
    start: Cell
    characters: list[Hero]
    creatures: list[Creature]
    things: list[Fixture]
    regrowth: list[tuple[int, Cell, str]]
    births: list[tuple[int, str]]
    haunts: dict[str, list[Cell]]
    roll: list[int]
    fighting: list[int]
    # Version 1 has neither of these.
    claims: dict[str, Claim] = {}
    rulebook: Rulebook | None = None


@cache
def _shipped() -> Rulebook:
    return load_rulebook(RULES / "realm.toml")


def own_rulebook(realm: Realm) -> Rulebook | None:
    """None for the shipped rules, so that a world which plays by them follows an upgrade."""
    return None if realm.rules.model_dump() == _shipped().model_dump() else realm.rules


def is_played_by(path: Path, rules: Rulebook) -> bool:
    try:
        saved = Save.model_validate_json(_read(path))
    except (OSError, ValueError):
        return False
    return (saved.rulebook or _shipped()).model_dump() == rules.model_dump()


def _read(path: Path) -> bytes:
    return path.read_bytes().removeprefix(b"\xef\xbb\xbf")


def save(realm: Realm, path: Path, before_replacing: Callable[[], None] = lambda: None) -> None:
    """Replace the file in one step, so that a crash leaves the old save or the new one."""
    text = Save.model_construct(
        version=VERSION,
        rulebook=own_rulebook(realm),
        claims=realm.claims.by_name,
        world=realm.world_id,
        seed=realm.seed,
        now=realm.now,
        last_id=realm.last_id,
        random=realm.random.getstate(),
        legend=realm.hello()["legend"],
        rows=[row.tobytes().decode() for row in realm.terrain],
        start=realm.start,
        characters=list(realm.characters.values()),
        creatures=list(realm.creatures.values()),
        things=list(realm.things.values()),
        regrowth=realm.regrowth,
        births=realm.births,
        haunts=realm.haunts,
        roll=realm.roll,
        fighting=realm.fighting,
    ).model_dump_json()
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)  # guesses at a secret could be tested against its digest
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        before_replacing()
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Problem(
            f"Cannot save the realm to {path}: {error.strerror}. Free some space or check the path."
        ) from None


def load(path: Path, rules: Rulebook | None = None) -> Realm:
    """The saved world, with every player logged out, by its own rules unless given others. The file is only read."""
    remedy = "Move it away to start a new world."
    try:
        data = _read(path)
        if Header.model_validate_json(data).version > VERSION:
            raise Problem(f"{path} was saved by a newer Questling. Upgrade, or move it away to start a new world.")
        saved = Save.model_validate_json(data)
        rules = rules or saved.rulebook or _shipped()
        if unknown := _unknown_names(saved, rules):
            names = one_line(", ".join(unknown))
            raise Problem(f"{path} holds {names}, which the rulebook lacks. Pass the --rules that it was made with.")
        return _restore(saved, rules)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except ValidationError as error:
        raise Problem(f"{path} is damaged ({first_complaint(error)}). {remedy}") from None
    except (ValueError, OverflowError) as error:
        raise Problem(f"{path} is damaged ({one_line(str(error))}). {remedy}") from None


def _unknown_names(saved: Save, rules: Rulebook) -> list[str]:
    holders = [*saved.characters, *saved.creatures, *saved.things]
    terrain = {saved.legend[glyph] for glyph in set("".join(saved.rows)) & saved.legend.keys()}
    return sorted(
        (terrain | {name for _, _, name in saved.regrowth}) - rules.terrain.keys()
        | {item for holder in holders for item in holder.items} - rules.items.keys()
        | ({c.kind for c in saved.creatures} | {kind for _, kind in saved.births}) - rules.creatures.keys()
        | {thing.kind for thing in saved.things} - {*rules.structures, *UNDERFOOT}
        | {thing.casting for thing in saved.things if thing.casting} - rules.recipes.keys()
    )


def _restore(saved: Save, rules: Rulebook) -> Realm:
    size, cells = len(saved.rows), "".join(saved.rows)
    if size not in SIZES or {len(row) for row in saved.rows} != {size} or not set(cells) <= saved.legend.keys():
        raise ValueError("the map is broken")
    realm = Realm(rules, saved.seed, size, saved.world)
    holders = [*saved.characters, *saved.creatures, *saved.things]
    places = [saved.start, *(holder.at for holder in holders), *(cell for _, cell, _ in saved.regrowth)]
    places += [cell for cells in (*saved.haunts.values(), *([c.home] for c in saved.creatures)) for cell in cells]
    if not all(map(realm.inside, places)) or not all(saved.haunts.get(name) for name in realm.haunts):
        raise ValueError("something lies off the map")
    if not (
        all(set(hero.worn) <= hero.items.keys() for hero in saved.characters)
        and all(c.temper in ("", *TEMPERS) and all(due[1] in REPLIES for due in c.agenda) for c in saved.creatures)
        and len({holder.id for holder in holders}) == len(holders)
    ):
        raise ValueError("its inhabitants make no sense")
    for thing in (*realm.creatures.values(), *realm.things.values()):
        realm.lift(thing)
    for thing in (*saved.things, *saved.creatures):
        realm.place(thing)
    glyphs = {old: rules.terrain[saved.legend[old]].glyph for old in set(cells)}  # the rulebook may have changed them
    realm.terrain[:] = np.frombuffer(cells.translate(str.maketrans(glyphs)).encode(), np.uint8).reshape(size, size)
    realm.random.setstate(saved.random)
    realm.now, realm.last_id, realm.start = saved.now, saved.last_id, saved.start
    realm.regrowth, realm.births, realm.haunts, realm.roll = saved.regrowth, saved.births, saved.haunts, saved.roll
    realm.fighting = saved.fighting
    realm.characters = {hero.name.lower(): hero for hero in saved.characters}
    realm.claims.by_name = saved.claims
    realm.fires = [thing.id for thing in saved.things if thing.casting]
    return realm
