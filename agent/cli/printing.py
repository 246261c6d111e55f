"""Counts, paths, tables and progress bars, as the commands print them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from agent.core.state import Json
from agent.core.text import one_line

AUTHORS = {"model": "the model", "operator": "order"}


def counted(number: float, noun: str) -> str:
    """Such as "1 call" or "2,500 calls"."""
    figure = f"{number:,.0f}"
    return f"1 {noun}" if figure == "1" else f"{figure} {noun}s"


def report_title(report: Json) -> str:
    return f"Report {report.get('number')}, by {AUTHORS.get(str(report.get('author')), 'code')}"


def quoted(path: Path) -> str:
    """As it is typed in a shell, PowerShell included."""
    return f'"{path}"' if " " in str(path) else str(path)


@contextmanager
def progress(title: str, done: int, total: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=total, completed=done)
        yield lambda: bar.advance(task)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A head that begins with > is set to the right. Cells are plain text, never markup."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [
        Column(head.lstrip(">"), justify="right" if head[:1] == ">" else "left", overflow="fold") for head in heads
    ]
    grid, console = Table(*columns, box=None, pad_edge=False), Console()
    for row in rows:
        grid.add_row(*(Text(one_line(str(cell), 300)) for cell in row))
    console.line()
    console.print(grid)
