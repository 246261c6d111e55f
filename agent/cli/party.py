"""`party`: several heroes in one world."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import BUDGET, MUD, VIEWER, command
from agent.cli.play import Save
from agent.core.errors import Problem
from agent.core.personas import own_copy, persona_at, persona_names
from agent.core.text import HERO_NAME
from agent.settings import Settings

USUAL = ("Brenna=smith", "Marlo=merchant", "Tilda=builder")
MOST_HEROES = 8
RESERVED = ("party", "all", "each", "everyone", "everybody")


def _name(text: str) -> str:
    if not HERO_NAME.fullmatch(text):
        raise Problem(f"'{text}' is no name for a hero. Use a letter, then up to 19 letters or digits.")
    if text.lower() in RESERVED:
        raise Problem(f"'{text}' stands for the whole party. Give the hero another name.")
    return text


def _persona(settings: Settings, member: str) -> Settings:
    name, _, source = (part.strip() for part in member.partition("="))
    examples = persona_names()
    if not source and (name.lower() in examples or not name.isalnum()):
        name, source = Path(name).name.capitalize(), name
    name, folder = _name(name), Path(source).expanduser() if source else settings.prompts
    if folder and source and not folder.is_dir() and not persona_at(folder):
        if source.lower() not in examples:
            raise Problem(f"There is no folder {source}. Name a prompt folder, or one of {', '.join(examples)}.")
        folder = own_copy(source.lower(), settings.home / "personas" / f"{name}-{source}".lower())
    return settings.model_copy(update={"name": name, "prompts": folder})


def party_settings(settings: Settings, members: list[str], me: str) -> list[Settings]:
    """The user's own hero comes first, so that the page opens on it. It does nothing unless it is told."""
    if settings.url and not members and not settings.url.lower().startswith("tcp://"):
        raise Problem(f"Name the characters, as in: questling party {settings.url} Ada Bo Cy --create")
    most_members = MOST_HEROES - 1 if me else MOST_HEROES
    if len(members) > most_members:
        raise Problem(f"A party has at most {MOST_HEROES} heroes. Leave some out.")
    heroes = [_persona(settings, member) for member in members or USUAL]
    if me:
        heroes.insert(0, settings.model_copy(update={"name": _name(me), "model": ["none"], "reflexes": False}))
    if len({hero.name.lower() for hero in heroes}) < len(heroes):
        raise Problem("Two heroes have the same name. Give each its own, as in Ada=smith Bo=smith.")
    return heroes


def _with_characters(heroes: list[Settings]) -> list[Settings]:
    """--character may give one for each hero, with semicolons between."""
    wishes = [wish.strip() for wish in heroes[0].character.split(";")]
    if len(wishes) == 1:
        return heroes
    if len(wishes) != len(heroes):
        raise Problem(f"--character names {len(wishes)} for {len(heroes)} heroes. Give one for all, or one for each.")
    return [hero.model_copy(update={"character": wish}) for hero, wish in zip(heroes, wishes, strict=True)]


@command(
    "party",
    *MUD,
    *("seed", "tick", "rules", "model", "prompts", "compact", "prompt_tokens", "owner", "explain", "generous"),
    *(*BUDGET, *VIEWER, "home", "record", "seconds", "json_file"),
)
def party(
    settings: Settings,
    members: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[URL] [MEMBERS]...",
            help="Names alone share one goal. NAME=FOLDER has its own: a prompt folder, or smith, merchant or builder.",
        ),
    ] = None,
    me: Annotated[str, typer.Option(metavar="NAME", help="Join them as a hero of your own.")] = "",
    save: Save = None,
) -> None:
    """Start several heroes in one world. With no URL, host a realm. They share the quota and what they see."""
    from agent.cli.runner import run

    members = members or []
    if members and "://" in members[0]:
        settings = settings.model_copy(update={"url": members.pop(0)})
    heroes = _with_characters(party_settings(settings, members, me))
    bots = heroes[1:] if me else heroes
    has_one_goal = len(bots) > 1 and all(hero.prompts == settings.prompts for hero in bots)
    run(heroes, save, [hero.name for hero in bots] if len(bots) > 1 else [], has_one_goal)
