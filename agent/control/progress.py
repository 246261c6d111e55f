"""How far a step has got, by the level that its verb's effect or counter gives."""

from dataclasses import replace

from agent.core.game import Game
from agent.language.intent import Intent
from agent.language.step import Step
from agent.language.verbs import Verb

UNCOUNTED = Verb("", "")


def verb_of(game: Game, intent: Intent) -> Verb:
    return UNCOUNTED if intent.wants_all else game.verb(intent.verb) or UNCOUNTED


def measure(game: Game, step: Step) -> None:
    intent, verb = step.intent, verb_of(game, step.intent)
    level = game.level(verb, intent)
    if level is not None and (intent.in_all or not verb.counts):
        step.done = level
    elif level is not None:
        if step.baseline is None:
            step.baseline = level - step.done
        step.done = level - step.baseline
    step.total = intent.number(verb.counts, 1) if level is not None or verb.repeats else 0


def keep_count(game: Game, step: Step) -> None:
    """While another plan acts. Ore that it puts away has still been mined."""
    if step.baseline is None:
        return
    done = step.done
    measure(game, step)
    if step.done < done:
        step.baseline, step.done = None, done
        measure(game, step)


def is_complete(step: Step) -> bool:
    return 0 < step.total <= step.done


def remainder(game: Game, step: Step) -> Intent:
    """What is left to do."""
    if not step.total:
        return step.intent
    left = {verb_of(game, step.intent).counts: str(step.total - step.done)}
    return replace(step.intent, in_all=False).having(left if step.done else {})
