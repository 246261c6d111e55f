"""An experiment is all that decides how an episode goes, except its seed. It carries its own files."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from math import ceil, inf
from pathlib import Path
from typing import Any

from agent.core.errors import Problem
from agent.core.files import PROMPTS, RULES
from agent.core.rulebook import Rulebook, as_toml
from agent.core.state import State
from agent.core.text import one_line, read_text
from agent.lab.changed_crafter import CRAFTER_KINDS, change_crafter
from agent.lab.changed_rules import change_rules, read_kinds
from agent.lab.episode import Episode, call_inline
from agent.lab.goals.goal import Goal, Judge, read_goals
from agent.lab.goals.mistakes import mistakes
from agent.lab.goals.scenario import Scenario
from agent.lab.party_episode import PartyEpisode
from agent.lab.scratch import scratch_folder
from agent.lab.shared_quota import SharedQuota, Tell, open_quota, write_limits
from agent.mind.prompt_context import prompt_context
from agent.mind.prompts import Prompts
from agent.models.budget import Budget
from agent.models.limits import Limits, limits_of, read_tables
from agent.recording.format import SUFFIX
from agent.recording.writer import Recorder
from agent.servers.catalog import EPISODE_TICKS, check_hosted, new_world, rulebook_of, rules_file
from agent.servers.realm import Realm
from agent.servers.world import World
from agent.session.bot import models_of
from agent.session.recording import SCRIPTED, decider
from agent.settings import Settings

Report = dict[str, Any]  # see Bot.report

EPISODE_SETTINGS = {"game", "name", "tick", "sync", "model", "control", "compact", "prompt_tokens", "reflexes"}
EPISODE_SETTINGS |= {"interval", "chain", "ticks", "latency", "changes", "guess", "learning"}
ADDRESSES = {"gemini": "GOOGLE_GEMINI_BASE_URL", "openai": "OPENAI_BASE_URL", "ollama": "OLLAMA_HOST"}
MAX_SEEDS = 100_000
TICKS_A_CALL = 60  # roughly, when a model chooses skills
USUAL_TICKS = {"crafter": 1700}  # most of its episodes end long before the limit


def read_seeds(text: str) -> list[int]:
    seeds: dict[int, None] = {}
    for part in text.split(","):
        span = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", part)
        if not span or not (named := range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise Problem(f"'{one_line(part, 40)}' names no seeds. Write --seeds like 1-100 or 3,7,20-25.")
        if len(seeds) + len(named) > MAX_SEEDS:
            raise Problem(f"That is over {MAX_SEEDS:,} seeds. Give --seeds fewer.")
        seeds |= dict.fromkeys(named)
    return list(seeds)


@cache
def fingerprint() -> str:
    """Differs between any two versions of the code, rules and shipped prompts that take part in an episode."""
    package = RULES.parent
    files = [path for path in package.rglob("*.py") if path.relative_to(package).parts[0] not in ("cli", "viewer")]
    files += [*RULES.glob("*.toml"), *PROMPTS.rglob("*.txt")]
    return _hash(sorted(_hash([path.name, path.read_text("utf-8-sig", "replace")]) for path in files))


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def checked_prompts(folder: Path, game: str, budget: int) -> Prompts:
    """In play a broken file gives way to the shipped one. Here that would measure the wrong prompt."""
    prompts = Prompts(folder, game, budget)
    prompts.check(prompt_context(State()))
    check_prompt_files(prompts)
    return prompts


def check_prompt_files(prompts: Prompts) -> None:
    for cause in prompts.templates.broken.values():
        raise Problem(f"{cause}. Mend that prompt file.")


@dataclass(frozen=True)
class Experiment:
    settings: Settings  # only those that shape an episode; no key and no path
    until: str  # a milestone that ends the episode
    prompts: Mapping[str, str]  # by their paths in the folder
    rules: str
    limits: Limits
    code: str
    decider: str
    hosted: bool = False
    goal_name: str = ""
    goal: Goal | None = None

    @property
    def uses_model(self) -> bool:
        return self.settings.model[0] not in SCRIPTED

    @property
    def ticks(self) -> int:
        return self.settings.ticks or EPISODE_TICKS[self.settings.game]

    @cached_property
    def key(self) -> str:
        shaping = self.settings.model_dump(include=EPISODE_SETTINGS), dict(self.settings.env), self.until
        pace = self.limits.requests_per_minute, self.limits.tokens_per_minute
        goal = self.goal and (self.goal_name, self.goal.model_dump())
        return _hash([shaping, pace, dict(self.prompts), self.rules, self.code, goal])

    def calls(self) -> int:
        """About how many an episode makes."""
        settings = self.settings
        gap = 60 / (self.limits.requests_per_minute or inf) if settings.interval is None else settings.interval
        apart = 1 if settings.control == "direct" else TICKS_A_CALL
        if not settings.sync:
            apart = max(apart, ceil(max(gap, settings.latency) / settings.tick))
        calls = ceil(min(self.ticks, USUAL_TICKS.get(settings.game, inf)) / apart) if self.uses_model else 0
        return min(calls, self.goal.calls) if self.goal else calls

    def with_goal(self, name: str, goal: Goal, ticks: int | None) -> "Experiment":
        settings = self.settings.model_copy(update={"ticks": ticks or goal.ticks, "max_calls": goal.calls})
        prompts = {**self.prompts, "goal.txt": goal.text, "realm/goal.txt": goal.text}
        return replace(self, settings=settings, prompts=prompts, goal_name=name, goal=goal)


def plan_experiments(settings: Settings) -> list[Experiment]:
    """One for each of --goals, or else just one."""
    experiment = plan_experiment(settings)
    if not settings.goals:
        return [experiment]
    if experiment.settings.game != "realm" or settings.until:
        raise Problem("Goals are played in the realm, and end when they are met. Name realm, and leave out --until.")
    goals, rules = read_goals(settings.goals), rulebook_of("realm", settings.rules)
    for name, goal in goals.items():
        ticks = settings.ticks or goal.ticks
        if not experiment.uses_model:  # --ticks may cut short a trial run that costs nothing
            ticks = max(ticks, goal.ticks)
        for mistake in mistakes(goal, rules, settings.name, ticks):
            raise Problem(f"The goal {name} {mistake}")
    return [experiment.with_goal(name, goal, settings.ticks) for name, goal in goals.items()]


def plan_experiment(settings: Settings) -> Experiment:
    """Checks all that can be checked beforehand. Of a ladder, only the first model takes part."""
    game, until = check_hosted(settings.game), settings.until.lower()
    milestones = rulebook_of(game, settings.rules).milestones
    if until and until not in milestones:
        raise Problem(f"The {game} has no milestone '{one_line(until, 40)}'. Choose from {', '.join(milestones)}.")
    if settings.goals and (settings.changes or settings.guess != "rules"):
        raise Problem("Goals are played by rules that the hero knows. With --changes or --guess, leave out --goals.")
    if settings.guess == "none" and game != "realm":
        raise Problem("Only the realm can be played with no first guess. Leave out --guess.")
    if settings.changes:
        _changed_book(settings.model_copy(update={"game": game}), 0)
    templates = checked_prompts(settings.prompt_folder, game, settings.prompt_tokens).templates
    prompts = {path.relative_to(templates.folder).as_posix(): read_text(path) for path, *_ in templates.stamp()}
    rules = read_text(rules_file(game, settings.rules))
    ticks = settings.ticks or EPISODE_TICKS[game]
    shaping = settings.model_dump(include=EPISODE_SETTINGS) | {"game": game, "ticks": ticks}
    models, fallback = models_of(settings.model_copy(update={"model": settings.model[:1]}))
    if not models:
        bare = Settings.model_validate(shaping | {"model": [fallback]})
        return Experiment(bare, until, prompts, rules, Limits(), fingerprint(), SCRIPTED[fallback])
    model = models[0]
    name = ADDRESSES[model.spec.partition(":")[0]]
    address = {name: settings.env.get(name, "")}
    bare = Settings.model_validate(shaping | {"model": [model.spec, "none"], "env": address})  # nobody steps in
    limits = limits_of(model, read_tables(settings.home))
    if limits.ruled_out:
        raise Problem(f"limits.toml gives {model.spec} a limit of 0. Raise it.")
    return Experiment(bare, until, prompts, rules, limits, fingerprint(), decider(model), hosted=not model.local)


@dataclass(frozen=True)
class Job:
    experiment: Experiment
    seed: int
    recorded: bool = False

    @property
    def recording_name(self) -> str:
        return f"{self.experiment.goal_name or self.experiment.settings.game}-{self.seed}{SUFFIX}"


@dataclass(frozen=True)
class Outcome:
    report: Report
    recording: bytes = b""


@contextmanager
def _scratch_home(job: Job, keys: Mapping[str, str]) -> Iterator[Settings]:
    """Settings whose home is a scratch folder, with the experiment's files in it."""
    experiment = job.experiment
    with scratch_folder() as folder:
        home = write_limits(folder, experiment.limits.model_copy(update={"requests_per_day": inf}))
        prompts, rules = home / "prompts", home / "rules.toml"
        prompts.mkdir()
        for name, text in experiment.prompts.items():
            (prompts / name).parent.mkdir(exist_ok=True)
            (prompts / name).write_text(text, encoding="utf-8")
        rules.write_text(experiment.rules, encoding="utf-8")
        env = {**keys, **experiment.settings.env}
        changes = {"home": home, "prompts": prompts, "rules": rules, "seed": job.seed, "env": env}
        yield experiment.settings.model_copy(update=changes)


def _changed_book(settings: Settings, seed: int) -> tuple[Rulebook, list[str]]:
    if settings.game == "realm":
        return change_rules(rulebook_of("realm", settings.rules), seed, read_kinds(settings.changes))
    return change_crafter(rulebook_of("crafter"), seed, read_kinds(settings.changes, CRAFTER_KINDS))


def _new_world(job: Job, settings: Settings) -> tuple[World, Report]:
    """And what the report should say of it. Changed rules reach only the server: the bot reads `settings.rules`."""
    rules, goal = rulebook_of(settings.game, settings.rules), job.experiment.goal
    if goal:
        scenario = Scenario(rules, job.seed, settings.name, goal.pack, goal.players, goal.mates)
        return scenario, {"goal": job.experiment.goal_name}
    if not settings.changes:
        return new_world(settings.game, job.seed, settings.rules), {}
    changed, changes = _changed_book(settings, job.seed)
    if settings.game == "realm":
        return Realm(changed, job.seed), {"changes": changes}
    from agent.servers.crafter import Crafter

    return Crafter(job.seed, changed=changed), {"changes": changes}


def _briefed(job: Job, settings: Settings) -> tuple[Settings, Report]:
    """The settings of a hero who is given the server's book, or the guide of an autopilot that has gone before."""
    if settings.guess not in ("true", "guide"):
        return settings, {}
    path, plain, about = settings.home / "guess.toml", settings.model_copy(update={"guess": "rules"}), {}
    if settings.guess == "true":
        book = _changed_book(settings, job.seed)[0] if settings.changes else rulebook_of(settings.game, settings.rules)
        path.write_text(as_toml(book), encoding="utf-8")
    else:
        first = Episode(_new_world(job, settings)[0], plain.model_copy(update={"model": ["autopilot"]}))
        tally = first.bot.controller.tally
        first.run(job.experiment.ticks, lambda: job.experiment.until in tally.milestones)
        path.write_text(first.bot.game.view()["guide"]["rulebook"], encoding="utf-8")
        about = {"first_hero": {"ticks": first.ticks, "milestones": dict(tally.milestones)}}
    return plain.model_copy(update={"rules": path}), about


def play(job: Job, keys: Mapping[str, str], tell: Tell, quota: SharedQuota | None = None) -> Outcome:
    """One episode, from empty memories. With no shared quota, a local endpoint gets one of its own."""
    experiment = job.experiment
    with ExitStack() as stack:
        settings = stack.enter_context(_scratch_home(job, keys))
        if experiment.uses_model and not quota:
            model = models_of(settings)[0][0]
            quota = stack.enter_context(open_quota(model, experiment.limits, Budget(), settings.home, tell))
        world, about_world = _new_world(job, settings)
        settings, about_hero = _briefed(job, settings)
        judge = Judge(experiment.goal, world) if experiment.goal and isinstance(world, Scenario) else None
        dispatch, mates = partial(call_inline, quota=quota), experiment.goal.mates if experiment.goal else ()
        if mates:
            episode: Episode = PartyEpisode(world, settings, (settings.name, *mates), dispatch, settings.home)
        else:
            episode = Episode(world, settings, dispatch=dispatch, quota_home=settings.home)
        bot = episode.bot
        stack.enter_context(closing(bot.router))
        path, notices = settings.home / "recording", list[str]()
        about = {"game": settings.game, "decided_by": experiment.decider}
        recorder = Recorder(path, bot.board, episode.clock, about, settings.secrets, notices) if job.recorded else None

        def finished() -> bool:
            if recorder:
                episode.look()
                recorder.take()
            check_prompt_files(bot.mind.prompts)
            return judge.decided() if judge else experiment.until in bot.controller.tally.milestones

        episode.run(experiment.ticks, finished)
        if sum(bot.controller.tally.ticks_by.values()) > bot.game.tick:  # it has answered a frame whose tick never came
            bot.controller.tally.take_back()
        if recorder:
            episode.look()
            recorder.close()
        if notices:
            raise Problem("Cannot record in the folder for temporary files. Make room there.")
        report = episode.report() | about_world | about_hero
        if judge:
            report |= judge.verdict() | {"calls_after_failure": episode.failures.calls_after_failure}
        return Outcome(report, path.read_bytes() if recorder else b"")
