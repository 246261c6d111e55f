"""Commands of the game itself, sent as they are."""

from agent.language.effect import Effect
from agent.language.params import Text
from agent.language.verbs import Verb
from agent.rpg.capabilities import Console

VERBS = (
    Verb(
        "type",
        "Send a command of the game, and show its whole answer.",
        needs=(Console,),
        params=(Text(),),
        effect=Effect.RAW,
        option=lambda hero, intent: hero.console.type(intent.args["text"]),
        usage='type "COMMAND"',
    ),
)
