"""Plays one goal with a new character on a fresh server, and keeps all that is needed to read it afterwards."""

import json
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from math import inf

from agent.core.errors import Problem
from agent.core.messages import Control
from agent.lab.goals.goal import Judge
from agent.lab.scratch import scratch_folder
from agent.lab.shared_quota import open_quota, write_limits
from agent.models.budget import Budget
from agent.models.limits import limits_of, read_tables
from agent.recording.format import SUFFIX
from agent.recording.writer import Recorder
from agent.session.bot import models_of
from agent.session.recording import SCRIPTED, decider
from bench.goals.servers import crossfire, rom
from bench.goals.servers.episode import ServerEpisode
from bench.goals.servers.goal import HERO, PASSWORD

STAGES = {"rom": rom.staged, "crossfire": crossfire.staged}
ENDINGS = {"done": "the model said that it was done", "impossible": "the model said that it could not be done"}
SPEED = 4
SETTLING = 6  # seconds of the game's time between the hero's arrival and the start
LOGIN_TAKES = 120  # at most
STALLED = 3  # times the goal's limit, by our own clock
GIVES_UP_AFTER = 20  # with nothing to do and nobody to ask


def decided_by(settings):
    """Of a ladder, only the first model takes part."""
    models, fallback = models_of(settings)
    return decider(models[0]) if models else SCRIPTED[fallback]


@contextmanager
def begun(name, goal, settings, speed=SPEED):
    """An episode whose hero has arrived, and has done nothing yet."""
    with ExitStack() as stack:
        scratch, quota = stack.enter_context(scratch_folder()), None
        (scratch / "prompts").mkdir()
        (scratch / "prompts/goal.txt").write_text(goal.text, encoding="utf-8")
        changes = {"name": HERO, "create": True, "character": goal.character, "max_calls": goal.calls}
        changes |= {"home": scratch, "prompts": scratch / "prompts"}
        changes["env"] = {**settings.env, "QUESTLING_PASSWORD": PASSWORD}
        for model in models_of(settings)[0][:1]:
            limits = limits_of(model, read_tables(settings.home))
            quota = stack.enter_context(open_quota(model, limits, Budget(), settings.home, print))
            write_limits(scratch, limits.model_copy(update={"requests_per_day": inf}))
            changes["model"] = [model.spec, "none"]  # nobody steps in
        stage = stack.enter_context(STAGES[goal.game](goal, speed, scratch))
        episode = ServerEpisode(stage, settings.model_copy(update=changes | stage.settings), speed, quota)
        stack.enter_context(closing(episode))
        _arrive(episode)
        _refuse_if_unfit(name, goal, stage.account)
        yield episode


def _arrive(episode):
    board, account = episode.bot.board, episode.stage.account
    board.post(Control("manual"))
    limit = episode.clock() + LOGIN_TAKES
    while not episode.bot.game.present:
        if episode.clock() > limit:
            raise Problem("The hero could not log in. Try again when the machine is less busy.")
        episode.exchange()
    settled = episode.clock() + SETTLING
    while episode.clock() < settled:
        episode.exchange()
    episode.stage.update()
    account.first_figures = dict(account.figures)


def _refuse_if_unfit(name, goal, account):
    for check in goal.checks:
        for figure in set(getattr(check, "figure", ())) - set(account.figures):
            raise Problem(f"There is no figure '{figure}'. In {name}, choose from: {', '.join(account.figures)}.")
    if Judge(goal, account).verdict()["achieved"]:
        raise Problem(f"The goal {name} is met by doing nothing. Add a check.")


def _is_at_a_loss(board):
    """The model has said that it is done, or its calls are spent."""
    cues = board.state.cues
    out_of_calls = board.thinking.status != "off" and not board.thinking.available
    return not cues.planned and (cues.stance in ENDINGS or out_of_calls)


def _run(episode, judge, recorder):
    """Gives the reason why it ended, should the goal not be met."""
    board, account = episode.bot.board, episode.stage.account
    board.post(Control("resume"))
    began, busy_at = account.seconds, 0
    started = episode.clock()
    while True:
        episode.step()
        recorder.take()
        episode.stage.update()
        account.now = int(account.seconds - began)
        account.note_reports([report["text"] for report in board.state.reports])
        if not _is_at_a_loss(board):
            busy_at = account.now
        if judge.decided():
            return "a limit of the goal was passed"
        if episode.bot.game.over:
            return "the hero left the game"
        if account.now - busy_at > GIVES_UP_AFTER + judge.goal.lasts:
            return ENDINGS.get(board.state.cues.stance, "its calls ran out")
        if episode.clock() - started > STALLED * judge.goal.ticks:
            return "the server stalled"
        if account.now >= judge.goal.ticks:
            return "its time ran out"


def play(name, goal, settings, folder, speed=SPEED, suite=""):
    """The episode's report."""
    folder.mkdir(parents=True, exist_ok=True)
    (recording := folder / f"recording{SUFFIX}").unlink(missing_ok=True)
    with begun(name, goal, settings, speed) as episode:
        bot, account = episode.bot, episode.stage.account
        judge = Judge(goal, account)
        about = {"game": bot.game.name, "decided_by": decided_by(settings)}
        with closing(Recorder(recording, bot.board, episode.clock, about, bot.settings.secrets, [])) as recorder:
            ending = _run(episode, judge, recorder)
        verdict = judge.verdict()
        ending = "achieved" if verdict["achieved"] else ending
        report = {
            "suite": suite,
            "goal": name,
            **bot.report(),
            **about,
            **verdict,
            "ticks": account.now,
            "ending": ending,
        }
        report["calls_after_failure"] = episode.failures.calls_after_failure
        del report["seed"]
    replies = [decision.answer for _, decision in bot.board.decisions.since(0) if not decision.fault]
    result = {**report, "replies": replies, "account": asdict(account)}
    (folder / "result.json").write_text(json.dumps(result, indent=1, default=sorted), encoding="utf-8")
    (folder / "story.txt").write_text(_story(goal, bot.board, account, report), encoding="utf-8")
    (folder / "requests.txt").write_text("".join(_requests(bot.board)), encoding="utf-8")
    return report


def _requests(board):
    for number, call in board.decisions.since(0):
        yield f"===== CALL {number} =====\n{call.prompt}\n\n{call.fault or json.dumps(call.answer)}\n\n"


def _story(goal, board, account, report):
    """The events and the model's answers, in their order."""
    entries = [(event["at"], f"{event['kind']}: {event['text']}") for _, event in board.feed.since(0)]
    for number, call in board.decisions.since(0):
        entries.append((call.at, f"CALL {number}, since {call.cause}: {call.fault or json.dumps(call.answer)}"))
    entries.sort(key=lambda entry: entry[0])
    lines = [f"{at - entries[0][0]:5.0f}  {text}" for at, text in entries]
    deeds = [" ".join(str(part) for part in deed if part) for deed in account.deeds]
    lines += ["", "By the server's account:", *deeds]
    return "\n".join([goal.text, "", *lines, "", f"Ended: {report['ending']}.", *report["missing"], ""])
