"""A comparison as a self-contained SVG: each seed's pair on the left, their differences on the right."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import escape
from math import ceil, floor, log10
from statistics import fmean

from agent.core.text import one_line
from agent.lab.comparison import Difference

WIDTH, HEIGHT, TOP, BOTTOM = 860, 500, 130, 440
INK, MUTED, GRID, SIDES = "#1d2433", "#667085", "#e4e7ec", ("#2f6fbd", "#d9730d")
COLUMNS, DOTS, MEAN = (150, 350), 600, 720  # where things stand, from the left

Scale = Callable[[float], float]


def plot(
    title: str, notes: Sequence[str], measure: str, values: tuple[Sequence[float], Sequence[float]], found: Difference
) -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img"'
        f' font-family="system-ui, sans-serif"><title>{escape(one_line(title))}</title>',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        _text(30, 36, title, INK, "start", 18),
        *(_text(30, 60 + 18 * row, note, SIDES[row], "start") for row, note in enumerate(notes)),
        _text(250, TOP - 18, f"{measure.capitalize()}: a line for each seed", INK),
        _text(670, TOP - 18, "B less A, on the same seed", INK),
        *_pairs(values),
        *_differences([b - a for a, b in zip(*values, strict=True)], found),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _pairs(values: tuple[Sequence[float], Sequence[float]]) -> Iterator[str]:
    height, grid = _axis([*values[0], *values[1]], 80, 420)
    yield from grid
    for (a, b), count in Counter(zip(*values, strict=True)).items():
        yield _line(COLUMNS[0], height(a), COLUMNS[1], height(b), "#98a2b380", min(5, count**0.5))
    for x, side, colour, name in zip(COLUMNS, values, SIDES, "AB", strict=True):
        yield from _dots(x, side, height, colour)
        yield _line(x - 40, height(fmean(side)), x + 40, height(fmean(side)), colour, 3)
        yield _text(x, BOTTOM + 28, f"{name}: mean {fmean(side):,.1f}", colour)


def _differences(differences: Sequence[float], found: Difference) -> Iterator[str]:
    height, grid = _axis([0, *differences, *(found.interval or ())], 520, 820)
    yield from grid
    yield _line(520, height(0), 820, height(0), INK, 1)
    yield from _dots(DOTS, differences, height, MUTED)
    yield _text(DOTS, BOTTOM + 28, f"{len(differences)} seeds" if len(differences) > 1 else "1 seed", MUTED)
    if found.interval:
        low, high = map(height, found.interval)
        yield _line(MEAN, low, MEAN, high, INK, 2)
        yield from (_line(MEAN - 8, end, MEAN + 8, end, INK, 2) for end in (low, high))
    yield f'<circle cx="{MEAN}" cy="{height(found.difference):.1f}" r="6" fill="{INK}"/>'
    yield _text(MEAN + 16, height(found.difference) - 5, f"{found.difference:+,.2f}", INK, "start")
    yield _text(MEAN + 15, BOTTOM + 28, "mean, 95% interval" if found.interval else "mean", INK)


def _axis(values: Sequence[float], left: float, right: float) -> tuple[Scale, list[str]]:
    low, high = min(values), max(values)
    if high - low < 1:
        low, high = low - 1, high + 1
    power = 10 ** floor(log10((high - low) / 6))
    step = next(power * each for each in (1, 2, 5, 10) if (high - low) / (power * each) <= 6)
    marks = [step * each for each in range(floor(low / step), ceil(high / step) + 1)]

    def height(value: float) -> float:
        return float(BOTTOM - (value - marks[0]) / (marks[-1] - marks[0]) * (BOTTOM - TOP))

    grid = [_line(left, height(mark), right, height(mark), GRID, 1) for mark in marks]
    return height, grid + [_text(left - 8, height(mark) + 4, f"{mark:,g}", MUTED, "end") for mark in marks]


def _dots(x: float, values: Sequence[float], height: Scale, colour: str) -> Iterator[str]:
    """Dots at one height stand side by side."""
    for y, count in Counter(round(height(value)) for value in values).items():
        gap = min(9, 70 / count)
        for place in range(count):
            yield f'<circle cx="{x + (place - (count - 1) / 2) * gap:.1f}" cy="{y}" r="4" fill="{colour}b0"/>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, width: float) -> str:
    return f'<path d="M{x1} {y1:.1f}L{x2} {y2:.1f}" stroke="{colour}" stroke-width="{width:.1f}"/>'


def _text(x: float, y: float, text: str, colour: str, anchor: str = "middle", size: int = 13) -> str:
    style = f'fill="{colour}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x}" y="{y:.1f}" {style}>{escape(one_line(text, 1560 // size))}</text>'
