"""How far a step has got, by its verb's counter. The level at its start is pinned to it, so a restart loses nothing."""

from agent.core.game import Game
from agent.core.intent import Intent, Verb
from agent.core.plan import Step

UNCOUNTED = Verb("", "")


def verb_of(game: Game, intent: Intent) -> Verb:
    if intent.args.get("count") == "all":
        return UNCOUNTED
    return next((verb for verb in game.registry if verb.name == intent.verb), UNCOUNTED)


def measure(game: Game, step: Step) -> None:
    intent, verb = step.intent, verb_of(game, step.intent)
    level = verb.counter(game.state, intent) if verb.counter else None
    if level is not None and not verb.counts:
        step.done = level
    elif level is not None:
        if not intent.args.get("had", "").removeprefix("-").isdecimal():
            step.intent = intent = intent.having({"had": str(level - step.done)})
        step.done = level - int(intent.args["had"])
    step.total = intent.number(verb.counts, 1) if level is not None or verb.repeats else 0


def keep_count(game: Game, step: Step) -> None:
    """While another plan acts. Ore that it puts away has still been mined, unless the step is to end up with some."""
    if "had" not in step.intent.args or "had" in (step.given or step.intent).args:
        return
    done = step.done
    measure(game, step)
    if step.done < done:
        step.intent, step.done = step.intent.without("had"), done
        measure(game, step)


def is_complete(step: Step) -> bool:
    return 0 < step.total <= step.done


def remainder(game: Game, step: Step) -> Intent:
    """What is left to do."""
    if not step.total:
        return step.intent
    left = {verb_of(game, step.intent).counts: str(step.total - step.done)}
    return step.intent.without("had").having(left if step.done else {})
