"""Options as a capability gives them, and as a verb completes them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from agent.core.option import Option
from agent.core.skill import Skill
from agent.language.intent import Intent

UNNAMED = Intent("")


def deed(skill: Callable[[], Skill], why: str = "", **more: Any) -> Option:
    return Option("", "", UNNAMED, skill, why, **more)


def by_parts(parts: Callable[[], Iterable[Option]], **more: Any) -> Option:
    return Option("", "", UNNAMED, parts=parts, **more)


def cannot(reason: str, until: str = "", **more: Any) -> Option:
    return Option("", "", UNNAMED, withheld=reason, until=until, **more)


def as_option_for(intent: Intent, option: Option) -> Option:
    """With the intent's own id and label, unless it has been given some."""
    if option.intent is not UNNAMED:
        return option
    words = " ".join((intent.verb, intent.noun, intent.args.get("ordinal", "")))
    option_id = "_".join(re.findall(r"[^\W_]+|[+-]\d+", words.lower()))
    return option.but(id=option.id or option_id, label=option.label or intent.order, intent=intent)
