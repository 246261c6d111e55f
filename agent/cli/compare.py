"""`compare`: which of two prompts, models or control modes does better, and how sure that is."""

import signal
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent.cli.app import check_writable, command, complain, say, write_json
from agent.cli.eval import FLAGS, run_sweep
from agent.cli.printing import counted, progress, table
from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.lab.comparison import Difference

SIDE = "A prompt folder, a model, skills, direct or NAME=VALUE; or several, with commas between."


@command("compare", *FLAGS, "measure", "plot")
def compare(
    settings: Settings,
    where: Annotated[str, typer.Argument(help="realm or crafter; or a recording, or `latest`, for the cheap form.")],
    first: Annotated[str, typer.Argument(metavar="A", help=SIDE)],
    second: Annotated[str, typer.Argument(metavar="B", help="The other side. A recording takes none.")] = "",
    decisions: Annotated[int, typer.Option(min=1, max=1000, help="How many of a recording's to put again.")] = 20,
) -> None:
    """Play two sides on the same seeds, or put a recording's decisions to an edited prompt."""
    from agent.servers.catalog import EPISODE_TICKS

    check_writable(settings.json_file)
    if bool(second) != (where.lower() in EPISODE_TICKS):
        raise Problem("Give a game and two sides (compare realm A B), or a recording and one (compare FILE PROMPTS).")
    if second:
        _on_seeds(settings.model_copy(update={"game": where}), (first, second))
    else:
        _on_recording(settings, where, first, decisions)


def _on_seeds(settings: Settings, names: tuple[str, str]) -> None:
    from agent.lab.comparison import paired_difference, read_measure, read_side
    from agent.lab.experiment import plan_experiments
    from agent.lab.plot import plot
    from agent.servers.catalog import rulebook_of

    of_a, of_b = (plan_experiments(read_side(name, settings)) for name in names)
    first, second = of_a[0], of_b[0]
    measured = "achieved" if settings.goals and "measure" not in settings.model_fields_set else settings.measure
    ticks = max(experiment.ticks for experiment in of_a)
    measure = read_measure(measured, rulebook_of(settings.game, settings.rules), ticks, bool(settings.goals))
    picture = settings.plot or settings.home / "comparison.svg"
    if settings.plot and (picture.is_dir() or not picture.parent.is_dir()):
        raise Problem(f"Cannot draw in {picture}. Give --plot a file in a folder that exists.")
    notes = f"A is {names[0]}, decided by {first.decider}.", f"B is {names[1]}, decided by {second.decider}."
    for note in notes:
        say(note)
    if first.key == second.key:
        say("The two sides are the same, so they share their episodes.")
    elif first.prompts != second.prompts and not (first.uses_model or second.uses_model):
        say("No model reads these prompts, so only goal.txt can matter. Name one with --model.")
    sweep = run_sweep(settings, of_a + of_b)
    a = measure.side(names[0], first.decider, sweep.reports(of_a))
    b = measure.side(names[1], second.decider, sweep.reports(of_b))
    found = paired_difference(a.values, b.values)
    winner = {0: None, 1: "B", -1: "A"}[found.sign if measure.more_is_better else -found.sign]
    verdict = f"No winner on {measure.label}."
    if winner:
        verdict = f"Winner on {measure.label}: {winner}, {(a if winner == 'A' else b).side}."

    if settings.goals:
        pairs = zip(a.episodes, b.episodes, strict=True)
        goals = [(one["goal"], one["seed"], _result(one), _result(other)) for one, other in pairs]
        table(("Goal", ">Seed", "A", "B"), goals)
    rows = [(x, side.side, f"{fmean(side.values):,.2f}", f"{side.calls:,.1f}") for x, side in (("A", a), ("B", b))]
    table(("Side", "", f">Mean {measure.label}", ">Calls an episode"), rows)
    say("")
    if a.censored or b.censored:
        cap = f"Those count as {counted(ticks, 'tick')}, which flatters them."
        say(f"Never reached in {counted(a.censored, 'episode')} of A and {b.censored} of B. {cap}")
    seeds, reused = (
        counted(len(a.values), "matched episode" if settings.goals else "matched seed"),
        counted(sweep.reused, "episode"),
    )
    say(f"B less A on {seeds}, with {reused} reused: {_describe(found)}")
    say(verdict)
    if settings.json_file:
        head = {"game": first.settings.game, "measure": measure.label}
        write_json(settings.json_file, {**head, **asdict(found), "winner": winner, "sides": [asdict(a), asdict(b)]})
    try:
        write_whole(picture, plot(verdict, notes, measure.label, (a.values, b.values), found))
    except OSError as error:
        raise Problem(f"Cannot write {picture}: {why_unwritten(error, 'Choose another file with --plot.')}") from None
    say(f"The plot is in {picture}")


def _result(episode: dict[str, Any]) -> str:
    return f"{'achieved' if episode['achieved'] else 'failed'}, {counted(episode['model_calls'], 'call')}"


def _describe(found: "Difference", form: str = ",.2f") -> str:
    text = f"{found.difference:+{form}}"
    if not found.interval:
        return f"{text}. That is too few pairs for an interval."
    text += f" (95% interval {found.interval[0]:+{form}} to {found.interval[1]:+{form}})."
    if found.detectable is None:
        return f"{text} Every pair differed alike, so a rarer effect would not have shown."
    return f"{text} The smallest difference that this could reliably have seen is about {found.detectable:{form}}."


def _on_recording(settings: Settings, where: str, side: str, most: int) -> None:
    from agent.lab.comparison import paired_difference, read_side
    from agent.lab.experiment import checked_prompts
    from agent.lab.reask import ask_again, questions
    from agent.lab.shared_quota import open_quota
    from agent.models.limits import limits_of, read_tables
    from agent.recording.reader import Recording, latest_recording
    from agent.session.bot import budget_of, models_of
    from agent.session.recording import decider

    if settings.goals:
        raise Problem("A recording has no goals to play. Leave out --goals, or give realm and two sides.")
    settings = read_side(side, settings)
    recording = Recording(latest_recording(settings.home) if where.lower() == "latest" else Path(where).expanduser())
    asked = questions(recording, checked_prompts(settings.prompt_folder, recording.game, settings.prompt_tokens), most)
    if not (models := models_of(settings)[0]):
        raise Problem(f"Asking again spends calls, so name the model: --model {asked[0].decision.model}")
    if all(question.old == question.edited for question in asked):
        say("These prompts are word for word the recorded ones, so nothing was asked and there is no winner.")
        return
    model, answers = models[0], []
    calls = sum(2 if question.reusable(model) else 3 for question in asked)
    say(f"This will make {calls} real calls to {decider(model)}.")
    limits = limits_of(model, read_tables(settings.home))
    quota = open_quota(model, limits, budget_of(settings), settings.home, complain)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # from here on there are paid answers to show
    with suppress(KeyboardInterrupt), quota as opened, progress("Decisions", 0, len(asked)) as advance:
        for question in asked:
            try:
                answers.append(ask_again(question, model, opened))
            except Problem as problem:
                if not answers:
                    raise
                complain(str(problem))  # what has been paid for is still shown
                break
            advance()
    if not answers:
        raise typer.Abort
    noise, changed = [row.old_again != row.old for row in answers], [row.edited != row.old for row in answers]
    found = paired_difference(noise, changed)
    rows = [
        (f"{row.at:.0f}", row.old, *("the same" if new == row.old else new for new in (row.old_again, row.edited)))
        for row in answers
        if not row.old == row.old_again == row.edited
    ]
    if rows:
        table((">--at", "Old prompt", "Old prompt again", "Edited prompt"), rows)
    say("")
    say(f"Of {counted(len(answers), 'decision')} by {decider(model)}, the edit changed {changed.count(True)}.")
    say(f"Asking the old prompt again changed {noise.count(True)}. The edit less that noise: {_describe(found, '.0%')}")
    verdict = "changes what is chosen" if found.sign > 0 else "cannot be told from the old prompt's noise"
    say(f"The edit {verdict}.")
    if settings.json_file:
        head = {"game": recording.game, "decided_by": decider(model)}
        write_json(settings.json_file, {**head, **asdict(found), "decisions": list(map(asdict, answers))})
    if len(answers) < len(asked):
        raise Problem(f"Stopped after {len(answers)} of {len(asked)} decisions.")
