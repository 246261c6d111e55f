"""Every tool that is likely to work on a ground. A refusal names only the humblest, and a success names none."""

from functools import partial
from math import inf

from agent.games.tiles.learning.beliefs import CARRIED, Beliefs


def likely_tools(beliefs: Beliefs, name: str) -> tuple[str, ...]:
    """Those that it is believed to take, and the dearer ones of their kind. The first guess knows its own."""
    book = beliefs.book
    tools = book.terrain[name].tools
    if name in beliefs.guess.terrain:
        return tools
    tools = tools or _won_with(beliefs, name)
    if not tools:
        return ()
    kin = sorted((it for it in book.recipes if _kind(it) == _kind(tools[0])), key=partial(_worth, beliefs))
    better = [it for it in kin if it in book.items and _worth(beliefs, it) > _worth(beliefs, tools[0])]
    return tuple(dict.fromkeys((*tools, *better)))


def _worth(beliefs: Beliefs, tool: str) -> float:
    """One that has not been examined yet is the latest to be made, and so taken for the best."""
    is_known = tool in beliefs.guess.items or beliefs.get("items", tool, "value")
    return beliefs.book.items[tool].value if is_known and tool in beliefs.book.items else inf


def _won_with(beliefs: Beliefs, name: str) -> tuple[str, ...]:
    """A vein that was never worked without a pickaxe is likely to take one, if another vein does."""
    book, carried = beliefs.book, beliefs.get(CARRIED, name, "tools")
    is_like_another = any(_kind(other) == _kind(name) and ground.tools for other, ground in book.terrain.items())
    tools = [tool for tool in book.items if carried and tool in carried.value]
    if not (tools and is_like_another):
        return ()
    return (max(tools, key=partial(_worth, beliefs)),)


def _kind(name: str) -> str:
    return name.rpartition("_")[2]
