"""`change-rules`: a changed rulebook, for a server whose players must find its rules out."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, say, write_new
from agent.cli.printing import quoted
from agent.settings import Settings


@command("change-rules", "seed", "changes", "rules")
def write_changed_rules(settings: Settings, file: Annotated[Path, typer.Argument(help="A new TOML file.")]) -> None:
    """Write the realm's rulebook with a few random changes: the one that `eval --changes` plays on this seed."""
    from agent.core.rulebook import as_toml
    from agent.lab.changed_rules import change_rules, read_kinds
    from agent.servers.catalog import rulebook_of

    seed = 1 if settings.seed is None else settings.seed
    rules, changes = change_rules(rulebook_of("realm", settings.rules), seed, read_kinds(settings.changes or "all"))
    write_new(file, "".join(f"# Changed: {change}.\n" for change in changes) + as_toml(rules))
    for change in changes:
        say(f"Changed: {change}.")
    say(f"Host it with: questling serve realm --seed {seed} --rules {quoted(file)}")
