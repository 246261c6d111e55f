"""Checks an order against the game before it is queued."""

from collections.abc import Sequence
from dataclasses import replace

from agent.control.coming_back import NOT_SENT, UNTRACKED, leads_nowhere
from agent.control.menu import MenuBuilder
from agent.control.progress import is_complete, measure, remainder
from agent.control.supply import means_to
from agent.core.option import Option
from agent.language.intent import Intent
from agent.language.plan import Command, insisting
from agent.language.script import conditions_of
from agent.language.step import Step, flattened


def mark_losses(menus: MenuBuilder, steps: Sequence[Step]) -> list[str]:
    """What the steps would lose for good, as things stand. Each such step is marked to be done all the same."""
    losses = []
    for step in flattened(steps):
        node = step.node
        if isinstance(node, Intent | Command) and not node.anyway and (loss := menus.option(node).irreversible):
            step.node = insisting(node)
            losses.append(loss)
    return losses


def refusal(menus: MenuBuilder, steps: Sequence[Step], at_once: bool) -> str:
    """Only what comes first can be checked in full, since each step changes what is possible."""
    nodes = [step.tree for step in steps]
    if leads_nowhere(nodes):
        return f"Cannot do that: {NOT_SENT if menus.game.way_back() else UNTRACKED}."
    for condition in conditions_of(nodes):
        if reason := condition.unknowable(menus.game.read_gauge):
            return f"Cannot do that: {reason}."
    for step in flattened(steps):
        option = _foreseen(menus, replace(step), in_full=at_once and step is steps[0])
        if option.withheld and not (option.moot and len(steps) > 1):
            return f"Cannot {option.label}: {option.withheld}."
    return ""


def _foreseen(menus: MenuBuilder, step: Step, in_full: bool) -> Option:
    if isinstance(step.node, Command):
        return menus.resolve(step.node)
    if in_full and step.is_deed:
        measure(menus.game, step)
        if not is_complete(step):
            option = menus.resolve(remainder(menus.game, step))
            return means_to(menus, step.intent, option, is_planned=False) or option
    return menus.lawful(Option("", step.text, step.intent))
