"""The check that a deed has one identity, and that looking at the menu changes nothing. Every game's tests use it."""

import pickle

from agent.language.intent import Intent
from agent.language.parser import parse


def assert_one_identity(controller, first_command=True):
    """Gives how many options were checked."""
    game, menus = controller.game, controller.menus
    offered = [option for option in menus.everything() if not option.withheld]
    for option in offered:
        assert menus.find(option.id).intent == menus.find(option.label).intent == option.intent
        read = parse(option.label, game.verbs(), game.nouns())
        assert getattr(read, "nodes", read) == (option.intent,), option.label
        deed = game.option(option.intent)
        assert (deed.id, deed.withheld, deed.parts) == (option.id, "", None), option.label
        if first_command:
            assert next(deed.skill(), None) == next(option.skill(), None), option.label
    return len(offered)


def assert_menu_is_pure(controller):
    """Neither the menu nor the memories differ after another look, or after every verb has been asked about."""
    game, menus = controller.game, controller.menus

    def look():
        options = [(it.id, it.label, it.intent, it.why, it.score, it.withheld) for it in menus.everything()]
        return options, dict(getattr(game.state, "keep", {}))

    def memories():
        return pickle.dumps({name: dict(ledger) for name, ledger in controller.memory._ledgers.items()})

    before, first = memories(), look()
    for verb in game.verbs():
        for noun in (noun for noun in game.nouns() if noun.sorts & verb.sorts_of()):
            game.option(Intent(verb.name, noun.name))
    assert look() == first
    assert memories() == before
