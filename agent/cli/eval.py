"""`eval`: headless episodes on the virtual clock, and what they come to."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent.cli.app import BUDGET, EPISODES, MIND, check_writable, command, complain, say, stop_on_signals, write_json
from agent.core.errors import Problem
from agent.core.text import one_line
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.lab.sweep import Sweep
    from agent.lab.trial import Trial

REPORT_VERSION = 1
INTERRUPTED = 130
FLAGS = (*EPISODES, "until", "reuse", "name", "tick", "sync", "rules", *MIND, *BUDGET, "home", "json_file")


@command("eval", *FLAGS, "recordings")
def evaluate(
    settings: Settings,
    game: Annotated[str, typer.Argument(help="realm or crafter.")],
) -> None:
    """Play many seeds without a viewer, far faster than real time, and sum them up."""
    from agent.lab.scores import sum_up
    from agent.lab.trial import plan_trial, rulebook_of
    from agent.memory.reels import SUFFIX

    check_writable(settings.json_file)
    settings = settings.model_copy(update={"game": game})
    trial = plan_trial(settings)
    game = trial.settings.game
    say(f"Decided by {trial.decider}, with {settings.control} control, for up to {trial.ticks:,} ticks an episode.")
    sweep = run_sweep(settings, [trial], settings.recordings)
    episodes = sweep.reports(trial)
    summary = sum_up(game, rulebook_of(settings).milestones, episodes)
    _show(summary, len(episodes))
    played = f"{len(episodes)} episode{'s' * (len(episodes) != 1)}"
    say(f"{played} of {game}, {sweep.reused} of them reused. Decided by {trial.decider}.")
    if settings.recordings:
        first = settings.recordings / f"{game}-{episodes[0]['seed']}{SUFFIX}"
        say(f"Watch one with: questling replay {first}")
    if settings.json_file:
        head = {"version": REPORT_VERSION, "game": game, "decided_by": trial.decider}
        write_json(settings.json_file, {**head, "summary": summary, "episodes": episodes})


def run_sweep(settings: Settings, trials: Sequence["Trial"], recordings: Path | None = None) -> "Sweep":
    """Say what it will cost, then play under a progress bar."""
    from agent.lab.shelf import Shelf
    from agent.lab.sweep import Stopped, Sweep
    from agent.lab.trial import read_seeds

    seeds = read_seeds(settings.seeds)
    if len(settings.model) > 1:
        say("A measurement never changes model, so only the first --model takes part.")
    stopping = threading.Event()
    stop_on_signals(stopping)
    with closing(Shelf(settings.home)) as shelf:
        sweep = Sweep(trials, seeds, shelf, settings.reuse, recordings)
        if sweep.reused:
            say(f"Reusing {sweep.reused} finished episodes. --no-reuse plays them again.")
        _forecast(sweep, trials)
        total = sweep.reused + len(sweep.waiting)
        try:
            with progress("Episodes", sweep.reused, total) as advance:
                sweep.run(settings, complain, advance, stopping)
        except Stopped:
            complain(f"Stopped. {sweep.finished} of {total} episodes are kept, and the same command resumes.")
            raise typer.Exit(INTERRUPTED) from None
        except Problem as problem:
            kept = f" {sweep.finished} of {total} episodes are kept for the next run." if sweep.finished else ""
            raise Problem(f"{problem}{kept}") from None
    return sweep


def _forecast(sweep: "Sweep", trials: Sequence["Trial"]) -> None:
    for decider, trial in {trial.decider: trial for trial in trials}.items():
        if calls := sum(job.trial.calls() for job in sweep.waiting if job.trial.decider == decider):
            daily = trial.limits.requests_per_day
            pause = f" It allows {daily:.0f} a day, so expect pauses." if trial.hosted and calls > daily else ""
            say(f"This will make about {calls:,} real calls to {decider}, or fewer if episodes end early.{pause}")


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
        cells = (one_line(str(cell), 300).encode(console.encoding, "replace").decode(console.encoding) for cell in row)
        grid.add_row(*map(Text, cells))
    console.line()
    console.print(grid)


def _show(summary: dict[str, Any], episodes: int) -> None:
    rows = [
        (name, f"{row['rate']:.1%}", f"{row['median_tick']:,.0f}" if row["rate"] else "-", _listed(row["missed"]))
        for name, row in summary["milestones"].items()
    ]
    table(("Milestone", ">Reached", ">Median tick", "Missed on seeds such as"), rows)
    if summary["deaths"]:
        rows_of_death = [
            (name, row["count"], _listed(row["seeds"])) for name, row in summary["causes_of_death"].items()
        ]
        table(("Cause of death", ">Deaths", "On seeds such as"), rows_of_death)
    say("")
    refused, commands, ticks = summary["refused"], summary["commands"], max(1, sum(summary["ticks_by"].values()))
    say(f"Deaths: {summary['deaths']}.")
    say(f"Refused: {refused:,} of {commands:,} commands ({refused / max(1, commands):.2%}).")
    say(f"In charge: {', '.join(f'{who} {n / ticks:.1%}' for who, n in summary['ticks_by'].items() if n)}.")
    mean = {name: summary[name] / episodes for name in ("ticks", "model_calls", "input_tokens", "output_tokens")}
    say(
        f"The mean episode: {mean['ticks']:,.0f} ticks, {mean['model_calls']:,.1f} calls, "
        f"{mean['input_tokens']:,.0f} tokens in, {mean['output_tokens']:,.0f} out."
    )
    if "score" in summary:
        low, high = summary["score_interval"]
        say(f"Crafter score: {summary['score']:.1f} (95% interval {low:.1f} to {high:.1f}).")
        say(f"All {len(summary['milestones'])} achievements in {summary['all_achievements']:.1%} of the episodes.")


def _listed(seeds: Iterable[int]) -> str:
    return ", ".join(map(str, seeds))
