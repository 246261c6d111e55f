"""Reading a long file a slice at a time, so that the hero plays on meanwhile."""

from collections.abc import Generator, Iterator
from typing import TypeVar

Work = Iterator[int]  # yields the cost of each piece, once it is done
Result = TypeVar("Result")

SLICE = 1500  # some 10 ms
OVERHEAD = 30  # of parsing any text, however short


def cost(text: str) -> int:
    return OVERHEAD + len(text)


def advance(work: Work) -> None:
    spent = 0
    for piece in work:
        spent += piece
        if spent >= SLICE:
            return


def finished(work: Generator[int, None, Result]) -> Result:
    """All of it at once, for a thread that need not keep up with the game."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
