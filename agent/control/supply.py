"""What a step presupposes is fetched or built first: the goods to give, the chest to put them in."""

from agent.control.menu import MenuBuilder
from agent.core.option import Option
from agent.language.intent import Intent


def means_to(menus: MenuBuilder, step: Intent, option: Option, is_planned: bool) -> Option | None:
    """The deed that would make a step possible. A typed order gets it only from a verb that is known to fetch."""
    verb = menus.game.verb(step.verb)
    if not (option.lacks and (is_planned or (verb and verb.fetches))):
        return None
    if menus.lawful(Option("", "", step, spends=option.spends)).withheld:
        return None
    means = menus.resolve(option.lacks)
    return None if means.withheld else means


def by_means_of(option: Option, means: Option) -> Option:
    return option.but(withheld="", parts=means.parts or (lambda: [means]))
