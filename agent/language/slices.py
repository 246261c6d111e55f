"""Reading a long file a slice at a time, so that the hero plays on meanwhile."""

from collections.abc import Iterator

Work = Iterator[int]  # yields the cost of each piece, once it is done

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
