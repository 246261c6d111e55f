"""Writing for the operator. It takes no turn: whoever sees the step end files the report."""

from agent.core.skill import linger
from agent.language.effect import Effect
from agent.language.params.reports import Dictation, Topic
from agent.language.verbs import Verb
from agent.rpg.capabilities import Body
from agent.rpg.deeds import deed

VERBS = (
    Verb(
        "report",
        "Write for the operator: the text given, or else what the journal holds on a topic.",
        needs=(Body,),
        params=(Topic(), Dictation()),
        effect=Effect.REPORTS,
        option=lambda hero, intent: deed(lambda: linger(0)),
        words="write a report, give me a report, make a report, sum up",
        usage='report; report TOPIC; report "WORDS"',
        forbiddable=False,
    ),
)
