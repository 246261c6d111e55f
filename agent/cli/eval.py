"""`eval`: headless episodes on the virtual clock, and what they come to."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent.cli.app import BUDGET, EPISODES, MIND, check_writable, command, complain, say, stop_on_signals, write_json
from agent.cli.printing import counted, progress, quoted, table
from agent.core.errors import Problem
from agent.core.text import spoken
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.lab.experiment import Experiment
    from agent.lab.sweep import Sweep

INTERRUPTED = 130
GOAL_FIGURES = {
    ">Ticks": "median_ticks",
    ">Calls": "median_calls",
    ">Tokens": "tokens_a_request",
    ">Failed": "calls_after_failure",
}
FLAGS = (
    *EPISODES,
    "until",
    "goals",
    "changes",
    "guess",
    "learning",
    "reuse",
    "name",
    "tick",
    "sync",
    "rules",
    *MIND,
    *BUDGET,
    "home",
    "json_file",
)


@command("eval", *FLAGS, "recordings")
def evaluate(
    settings: Settings,
    game: Annotated[str, typer.Argument(help="realm or crafter.")],
) -> None:
    """Play many seeds without a viewer, far faster than real time, and sum them up."""
    from agent.lab.experiment import Job, plan_experiments
    from agent.lab.scores import summarise
    from agent.servers.catalog import rulebook_of

    check_writable(settings.json_file)
    settings = settings.model_copy(update={"game": game})
    experiments = plan_experiments(settings)
    experiment = experiments[0]
    game = experiment.settings.game
    length = counted(max(each.ticks for each in experiments), "tick")
    say(f"Decided by {experiment.decider}, with {settings.control} control, for up to {length} an episode.")
    sweep = run_sweep(settings, experiments, settings.recordings)
    episodes = sweep.reports(experiments)
    summary = summarise(game, rulebook_of(game, settings.rules).milestones, episodes)
    if settings.goals:
        show_goals(summary, episodes)
    else:
        _show(summary, len(episodes))
    if settings.changes and game == "realm":
        _show_changes(episodes)
    say(f"{counted(len(episodes), 'episode')} of {game}, {sweep.reused} reused. Decided by {experiment.decider}.")
    if settings.recordings:
        first = settings.recordings / Job(experiment, episodes[0]["seed"]).recording_name
        say(f"Watch one with: questling replay {quoted(first)}")
    if settings.json_file:
        head = {"game": game, "decided_by": experiment.decider}
        write_json(settings.json_file, {**head, "summary": summary, "episodes": episodes})


def run_sweep(settings: Settings, experiments: Sequence["Experiment"], recordings: Path | None = None) -> "Sweep":
    """Say what it will cost, then play under a progress bar."""
    from agent.lab.episode_cache import EpisodeCache
    from agent.lab.experiment import read_seeds
    from agent.lab.sweep import Stopped, Sweep

    one_seed = settings.goals and "seeds" not in settings.model_fields_set  # twenty goals cost calls enough
    seeds = [1] if one_seed else read_seeds(settings.seeds)
    if len(settings.model) > 1:
        say("A measurement never changes model, so only the first --model takes part.")
    stopping = threading.Event()
    stop_on_signals(stopping)
    with closing(EpisodeCache(settings.home)) as cache:
        sweep = Sweep(experiments, seeds, cache, settings.reuse, recordings)
        if sweep.reused:
            say(f"Reusing {counted(sweep.reused, 'finished episode')}. --no-reuse plays every seed again.")
        _forecast_calls(sweep, experiments)
        total = sweep.reused + len(sweep.waiting)
        try:
            with progress("Episodes", sweep.reused, total) as advance:
                sweep.run(settings, complain, advance, stopping)
        except Stopped:
            complain(f"Stopped. {sweep.finished} of {counted(total, 'episode')} kept. The same command resumes.")
            raise typer.Exit(INTERRUPTED) from None
        except Problem as problem:
            kept = f" {sweep.finished} of {counted(total, 'episode')} kept for the next run." if sweep.finished else ""
            raise Problem(f"{problem}{kept}") from None
    return sweep


def _forecast_calls(sweep: "Sweep", experiments: Sequence["Experiment"]) -> None:
    for decider, experiment in {experiment.decider: experiment for experiment in experiments}.items():
        if calls := sum(job.experiment.calls() for job in sweep.waiting if job.experiment.decider == decider):
            daily = experiment.limits.requests_per_day
            pause = f" It allows {daily:.0f} a day, so expect pauses." if experiment.hosted and calls > daily else ""
            about = counted(calls, "real call")
            say(f"This will make about {about} to {decider}, or fewer if episodes end early.{pause}")


def show_goals(summary: dict[str, Any], episodes: Sequence[dict[str, Any]]) -> None:
    rows = []
    for name, goal in summary["goals"].items():
        failed = [episode for episode in episodes if episode["goal"] == name and not episode["achieved"]]
        figures = (_figure(goal[figure]) for figure in GOAL_FIGURES.values())
        rows.append((name, f"{goal['achieved']} of {goal['played']}", *figures, _missing(failed[0]) if failed else ""))
    table(("Goal", ">Achieved", *GOAL_FIGURES, "What was missing"), rows)
    say("")
    say(f"Achieved: {summary['achieved']} of {summary['played']}.")
    if summary["model_calls"]:
        say(
            f"Calls a goal: a median of {summary['median_calls']:g}. Tokens a request: {summary['tokens_a_request']:,}."
        )
        after, calls = summary["calls_after_failure"], summary["model_calls"]
        say(f"After a failed step: {after:,} of {counted(calls, 'request')} ({after / calls:.0%}).")


def _missing(episode: dict[str, Any]) -> str:
    missing = "; ".join(episode["missing"])
    return f"seed {episode['seed']}: {missing}" if "seed" in episode else missing


def _show_changes(episodes: Sequence[dict[str, Any]]) -> None:
    from agent.lab.changed_rules import TARGET
    from agent.lab.scores import EXAMPLES

    failed = [episode for episode in episodes if TARGET not in episode["milestones"]]
    say(f"Under changed rules, the {spoken(TARGET)} was made on {len(episodes) - len(failed)} of {len(episodes)}.")
    for episode in failed[:EXAMPLES]:
        say(f"Not on seed {episode['seed']}: {'; '.join(episode['changes'])}.")


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:,g}"


def _show(summary: dict[str, Any], episodes: int) -> None:
    rows = [
        (name, f"{row['rate']:.1%}", f"{row['median_tick']:,.0f}" if row["rate"] else "-", _listed(row["missed"]))
        for name, row in summary["milestones"].items()
    ]
    table(("Milestone", ">Reached", ">Median tick", "Missed on seeds such as"), rows)
    if summary["deaths"]:
        causes = [(name, row["count"], _listed(row["seeds"])) for name, row in summary["causes_of_death"].items()]
        table(("Cause of death", ">Deaths", "On seeds such as"), causes)
    say("")
    refused, commands, ticks = summary["refused"], summary["commands"], max(1, sum(summary["ticks_by"].values()))
    say(f"Deaths: {summary['deaths']}.")
    say(f"Refused: {refused:,} of {counted(commands, 'command')} ({refused / max(1, commands):.2%}).")
    say(f"In charge: {', '.join(f'{who} {n / ticks:.1%}' for who, n in summary['ticks_by'].items() if n)}.")
    mean = {name: summary[name] / episodes for name in ("ticks", "model_calls", "input_tokens", "output_tokens")}
    say(
        f"The mean episode: {counted(mean['ticks'], 'tick')}, {mean['model_calls']:,.1f} calls, "
        f"{mean['input_tokens']:,.0f} tokens in, {mean['output_tokens']:,.0f} out."
    )
    if "score" in summary:
        low, high = summary["score_interval"]
        interval = f" (95% interval {low:.1f} to {high:.1f})" if episodes > 1 else ""
        say(f"Crafter score: {summary['score']:.1f}{interval}.")
        say(f"All {len(summary['milestones'])} achievements in {summary['all_achievements']:.1%} of the episodes.")


def _listed(seeds: Iterable[int]) -> str:
    return ", ".join(map(str, seeds))
