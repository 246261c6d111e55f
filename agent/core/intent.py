"""The names with which a game of your own declares its verbs and nouns."""

from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.verbs import Verb, verb

__all__ = ["Effect", "Intent", "Noun", "Verb", "verb"]
