"""The verbs that every game shares. Each is one entry: its words, its parameters, its effect and its option."""

from agent.core.option import Option
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for
from agent.rpg.hero import Hero
from agent.rpg.verbs import combat, gear, goods, meals, moving, shops, social, watch

SHARED = tuple(verb for topic in (moving, watch, combat, goods, gear, meals, shops, social) for verb in topic.VERBS)
_OPTIONS = {verb.name: verb.option for verb in SHARED if verb.option}


def option_for(hero: Hero, intent: Intent) -> Option:
    """For orders and menus alike."""
    return as_option_for(intent, _OPTIONS[intent.verb](hero, intent))
