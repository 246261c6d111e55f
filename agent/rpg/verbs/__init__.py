"""The verbs that every game shares. Each is one entry: its words, its parameters, its effect and its option."""

from agent.core.option import Option, impossible
from agent.language.intent import Intent
from agent.language.params import NOUN
from agent.rpg.deeds import as_option_for
from agent.rpg.hero import Hero
from agent.rpg.verbs import combat, company, console, gear, goods, magic, meals, moving, reporting, shops, social, watch

TOPICS = (moving, watch, combat, magic, goods, gear, meals, shops, social, company, console, reporting)
SHARED = tuple(verb for topic in TOPICS for verb in topic.VERBS)
_OPTIONS = {verb.name: verb.option for verb in SHARED if verb.option}
_REQUIRED = {verb.name: [it.names[0] for it in verb.params if it.required and NOUN not in it.names] for verb in SHARED}


def option_for(hero: Hero, intent: Intent) -> Option:
    """For orders and menus alike."""
    for name in _REQUIRED[intent.verb]:
        if not intent.args.get(name):  # the API can post an intent that no parser has checked
            return impossible(intent, f'it lacks the argument "{name}"')
    return as_option_for(intent, _OPTIONS[intent.verb](hero, intent))
