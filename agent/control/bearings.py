"""Which steps mean something else once the hero has moved."""

from collections.abc import Iterable

from agent.core.game import Game
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import NewName, Paces

HERE = ("me", "here")


def depends_on_place(game: Game, intents: Iterable[Intent]) -> bool:
    """Whether a step is about the spot where they begin, before any has led to a spot of its own."""
    directions = {noun.name for noun in game.nouns() if "direction" in noun.sorts}
    verbs = {verb.name: verb for verb in game.verbs()}
    for intent in intents:
        if not (verb := verbs.get(intent.verb)):
            continue
        is_heading = intent.noun in directions and (verb.effect is not Effect.MOVES or verb.typed(Paces))
        marks_the_spot = verb.typed(NewName) or (verb.endless and not (intent.noun or intent.args))
        if is_heading or marks_the_spot or verb.effect is Effect.RAW or intent.args.get("reference") in HERE:
            return True
        if verb.effect is Effect.MOVES:
            return False
    return False
