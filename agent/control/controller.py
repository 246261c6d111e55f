"""The reader's core: lines and messages in, commands out. It is the only writer of the state."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from random import Random

from agent.control.agenda import keep_agenda, recall_agenda
from agent.control.arbiter import PRIORITIES, Arbiter, Behaviour
from agent.control.feed import Feed
from agent.control.intentions import with_intentions
from agent.control.menu import MenuBuilder
from agent.control.model_plans import PLAN_ENDED, ModelPlans
from agent.control.news_filter import NewsFilter
from agent.control.order_manager import OrderManager
from agent.control.phrasing import apology
from agent.control.progress import verb_of
from agent.control.reporter import Reporter
from agent.control.takings import Takings
from agent.control.tally import Tally
from agent.control.voice import Voice
from agent.core.board import Board
from agent.core.errors import Garbled
from agent.core.game import Game
from agent.core.messages import Answer, Control, Favour, Goal, Mapped, Message, Notes, Order, Receipt, Say, UserAnswer
from agent.core.option import Option
from agent.core.plan import Plan
from agent.core.skill import Event
from agent.core.state import Cues, Lexicon, State, Thinking
from agent.language.help import forms
from agent.language.plan import Choice, Stay
from agent.language.step import Step
from agent.memory import Memory

MODES = {"pause": "paused", "manual": "manual", "resume": "playing"}
URGENT = ("death", "cheated", "helped", "plan")  # kinds of event, besides any that is marked so
GOAL_VERDICTS = {"done": "The orders in goal.txt are done.", "failed": "An order in goal.txt has failed."}
NO_QUESTION = "No question of the server's is waiting."
NO_PLANNER = Thinking()
LEXICON_LASTS = 2.0  # seconds; listing the nouns is too slow for every tick
MESSAGES_A_STEP = 4  # so that no tick is missed for them


class Controller:
    def __init__(self, game: Game, memory: Memory, board: Board, behaviour: Behaviour, rng: Random) -> None:
        self.game = game
        self.memory = memory
        self.board = board
        self.tally = Tally()
        self.feed = Feed(board, memory)
        self.menus = MenuBuilder(game, memory, behaviour.direct)
        self.arbiter = Arbiter(self.menus, behaviour, rng, self.tell, self._step_ended, self._plan_ended)
        self.orders = OrderManager(self.arbiter, self._obey_control)
        self.voice = Voice(self.menus, board.state.name, behaviour.owners)
        self.reporter = Reporter(self.menus, self.tell)
        self.model = ModelPlans(self.orders, self.reporter, self.tell, self.voice.say)
        self._filter = NewsFilter(self.arbiter)
        self._takings = Takings(game)
        self.linked = False
        self._epoch = 0
        self._my_turn = False
        self._answers = 0
        self._now = 0.0
        self._world = ""
        self._goal: Goal | None = None  # yet to be read
        self._save = 0
        self._had_model = False  # when the goal was last read
        self._news = (0, "", 0.0)

    @property
    def time(self) -> float:
        return self.game.time(self._now)

    @property
    def _has_model(self) -> bool:
        return self.board.thinking.status != "off"

    # The wire

    def connected(self, now: float) -> None:
        self._now, self.linked = now, True
        self._epoch += 1
        self.game.connected(now)

    def disconnected(self, reason: str) -> None:
        self.linked = False
        self.arbiter.interrupt("the link was lost")
        self.tell(Event("link", f"Lost the server: {reason}"))

    def step(self, lines: Sequence[str], now: float) -> list[str]:
        """Take in every line, then act once, on the newest picture."""
        self._now = now
        events = self._read(lines)
        self.menus.now = self.time
        if self.game.present and self.memory.world != self._world:
            self._arrive()
            self.arbiter.muster()
        self.arbiter.hear(events)
        for event in events:
            self.tell(self.reporter.answered(event) if event.kind == "answer" else self._filter.weigh(event))
        self._read_goal()
        for notice in self.orders.standing.step() if self.game.present else ():
            self.tell(Event("notice", notice))
        commands = self._turn() if self.game.present and self.game.ready(now) and not self._holding() else []
        if self._my_turn and not self.game.my_turn:
            self._end_turn()
        self._my_turn = self.game.my_turn
        if self.game.present:
            self._speak()
        return commands + self.game.due_commands(now)

    def _speak(self) -> None:
        lines = self.arbiter.escort.news.lines
        while lines:
            line = lines.pop(0)
            self.voice.say(line.text, line.to, line.channel)
        if (words := self.voice.speak(self._now)) and not self.game.echoes_speech:
            self.feed.show_own_words(words, self.game.tick, self._now)

    def _read(self, lines: Sequence[str]) -> list[Event]:
        events: list[Event] = []
        for line in lines:
            try:
                events += self.game.read(line, self._now)
            except Garbled:
                self.tally.skipped_lines += 1
        return [*events, *self.game.poll(self._now)]

    def _read_goal(self) -> None:
        goal = self._goal
        if goal is None or not self.game.present or self.memory.world != self._world:
            return
        self._goal, self._save = None, max(self._save, goal.save)
        is_new = goal.text != self.model.goal
        if self._had_model and not (self._has_model or self.model.routine):
            self.model.void()
        self._had_model = self._has_model
        if self.model.read_goal(goal.text):
            self._epoch += 1  # an answer on its way is for the old goal
            self._filter.forget()
        self.arbiter.scripts.load_routines(goal.routines)
        if self.arbiter.behaviour.has_goal:
            rest = self.arbiter.escort.read_goal(goal.text)
            is_seen_to = self.model.use_routine(is_new) or self._has_model
            self.orders.standing.goal.read(rest, obey=not is_seen_to, edited=goal.edited)

    def _arrive(self) -> None:
        """In a new world the map is gone, but the plans and the aim go with the hero."""
        self.arbiter.interrupt("the world changed")
        if self._world:
            self._count_afresh(lambda step: True)
        else:
            for notice in recall_agenda(self.orders, self.model, self.tally, self.board.host, self._has_model):
                self.tell(Event("notice", notice))
            self.feed.recall()
        self._world = self.memory.world

    def _count_afresh(self, which: Callable[[Step], bool]) -> None:
        """The counters have jumped by no deed of the hero's. What is done stays done."""
        for queue in self.arbiter.queues.values():
            for step in (plan.step for plan in queue.waiting if plan.steps):
                if step.began is not None and which(step):
                    step.baseline = None

    def _end_turn(self) -> None:
        """What was decided for this turn, or is still being decided, must not be done in the next."""
        self._epoch += 1
        self.arbiter.drop("model", "aim")

    def _holding(self) -> bool:
        """A server that waits for the hero is kept waiting for the model."""
        return self.game.waits and self.board.thinking.deciding and not self.arbiter.queues["model"].waiting

    def _turn(self) -> list[str]:
        if news := self.menus.judge.review(self.menus.now):
            self.tell(news)
        self.tally.futile = self.menus.judge.worst
        self.orders.make_way()
        self.arbiter.is_listening = self.voice.is_listening
        thinking = self.board.thinking if self.arbiter.behaviour.has_goal else NO_PLANNER
        command, author = self.arbiter.act(thinking) if self.game.alive else (None, "idle")
        if self.game.waits and self.board.thinking.available and not self.arbiter.acting and self.cues().free:
            return []
        if command is not None and (acting := self.arbiter.acting) and (plan := acting.queue.current):
            self.reporter.command_sent(plan)
            self._takings.command_sent(plan)
        self.tally.turn(author, command is not None)
        self.game.acted(command, self._now)
        return [] if command is None else [command]

    # Events

    def tell(self, event: Event) -> None:
        """Remember an event, show it, and let it have its effect."""
        self.tally.count(event, self.game.tick)
        self.memory.events.add(event, self.time)
        self.feed.show(event, self.game.tick, self._now)
        if event.important:
            self._news = self._news[0] + 1, f"{event.who} spoke" if event.kind == "speech" else event.text, self.time
        if event.important and (event.data.get("urgent") or event.kind in URGENT) and self._has_model:
            self.arbiter.awaiting = event.text
        if event.kind == "death":
            self.arbiter.interrupt("you died")
            self._count_afresh(lambda step: verb_of(self.game, step.intent).effect.loses_goods)  # lost is not given
        elif event.kind == "offer" and event.data.get("urgent"):
            self.voice.listen()
        elif event.kind == "speech":
            self.voice.hear(event, self.orders.take, self._has_model)

    def _step_ended(self, plan: Plan, step: Step, deed: Option | None) -> None:
        told = self._takings.told_with(plan, step)
        self.reporter.step_ended(plan, told)
        if plan.speaker and step.status == "done":
            self.memory.friends.keep_promise(plan.speaker, step.given.order)
        if deed and deed.fulfils and step.status == "done":
            self.arbiter.fulfil(deed.fulfils)
        named, words = any(plan is it for it in self.model.queue.waiting), self.arbiter.course.words
        if named:
            self.model.step_ended(plan, told)
        elif isinstance(step.node, Stay):
            self.arbiter.staying = len(self.orders.queue.waiting) == 1
        elif step.status == "failed" and plan.author in ("model", "autopilot"):
            self.tell(Event("failed", f"Could not {step.text}: {step.reason}"))
        if step.status == "done" and self.game.partnered and plan.author != "order":
            self.voice.say((named and words.say) or step.detail)
        elif step.status == "done" and named and self.arbiter.behaviour.explain and isinstance(step.node, Choice):
            self.voice.say(words.thoughts)

    def _plan_ended(self, plan: Plan) -> None:
        self.arbiter.scripts.ended(plan)
        if plan.is_promise and plan.status == "failed":
            for step in plan.ahead:
                if step.is_deed:
                    self.memory.friends.promise(plan.speaker, step.given.order)
        if self.model.queue.finished and self.model.queue.finished[-1] is plan:
            self.model.plan_ended(plan)
        if plan.author != "order" or plan.is_job or (plan.is_raw and plan.status != "failed"):
            return  # a key press is not worth a line
        self.feed.order_ended(plan)
        text = f'Order "{plan.text}" {plan.status}' + (f": {plan.detail}" if plan.detail else "")
        self.tell(Event("order", text, plan.speaker, data={"order": plan.id, "status": plan.status}))
        if plan.is_goal and plan.status in GOAL_VERDICTS:
            self.reporter.end_goal(plan.status, GOAL_VERDICTS[plan.status])
        if plan.speaker and plan.status == "failed":
            self.voice.say(apology(plan.text.rstrip(".!?"), plan.detail), plan.speaker, plan.channel)

    # Messages

    def answer_inbox(self, now: float) -> bool:
        """Deal with what the other threads have posted. Tells whether there was anything."""
        self._now = now
        self.menus.now = self.time
        waiting = len(self.board.inbox)
        for _ in range(min(waiting, MESSAGES_A_STEP)):
            message, receipt = self.board.inbox.popleft()
            receipt.set_result(self._receive(message) or Receipt())
        return waiting > 0

    def _receive(self, message: Message) -> Receipt | None:
        match message:
            case Order():
                return self.orders.take(message, self._has_model)
            case Answer():
                self._follow(message)
            case Favour() if self.game.present:
                self._grant(message)
            case Notes():
                return self.model.notes.rewrite(message.lines)
            case Mapped():
                if chat := self.orders.mapped(message):
                    self.voice.remark(chat.speaker, chat.text, chat.channel)
            case Control():
                self._control(message.action)
            case Say():
                return self.voice.say(message.text, message.to, message.channel)
            case Goal():
                self._goal = message
                self._read_goal()
            case UserAnswer():
                return self._pass_to_login(message)
        return None

    def _pass_to_login(self, answer: UserAnswer) -> Receipt:
        question = self.game.question
        if not question or answer.question not in (None, question.number):
            return Receipt("refused", "The server is no longer asking that." if answer.question else NO_QUESTION)
        self.game.answer(answer.text)
        return Receipt("done", "The login goes on with that answer.")

    def _grant(self, favour: Favour) -> None:
        """A companion runs no errands for strangers."""
        for note in favour.notes:
            self.memory.friends.note(favour.who, note)
        if favour.steps and self.voice.is_owner(favour.who):
            self.orders.take_promise(favour)
        elif favour.steps:
            self.model.grant(favour, self.cues().free and not self.arbiter.escort.leader)

    def _follow(self, answer: Answer) -> None:
        self._answers += 1
        replaces_ended_plan = self.arbiter.awaiting == PLAN_ENDED and not answer.carries_on
        if answer.news >= self._news[0] or replaces_ended_plan:
            self.arbiter.awaiting = ""
        if answer.epoch != self._epoch or not (self.linked and self.game.present):
            self.tell(Event("skipped", "Dropped an answer that came too late", important=True))
            return
        self.model.follow(answer)
        if not self.game.partnered:  # a partner hears it after the move
            self.voice.say(answer.say)

    def _obey_control(self, action: str) -> None:
        """In words, "resume" is about whatever holds the hero back."""
        self._control(action)
        if action == "resume" and (host := self.board.host) and host.paused:
            host.steer(False, host.tick)

    def _control(self, action: str) -> None:
        if action == "stop":
            self.model.tell_of_cancelling()
            self.arbiter.drop(*PRIORITIES)
            self.arbiter.escort.dismiss()
        elif action == "stay":
            self.arbiter.staying = True
        else:
            self.arbiter.mode = MODES[action]
        if action == "resume":
            self.arbiter.staying = False
            self.orders.standing.end_passing_rules()

    def save(self) -> None:
        if self._world:
            keep_agenda(self.orders, self.model, self.tally, self.board.host)
        self.memory.save()

    # Pictures

    @property
    def status(self) -> str:
        if not (self.linked and self.game.present):
            return "reconnecting" if self._world else "connecting"
        return self.arbiter.mode if self.game.alive else "dead"

    def cues(self) -> Cues:
        arbiter = self.arbiter
        under_orders = arbiter.staying or arbiter.party_mode != "playing" or self.orders.queue.waiting
        is_free = self.status == "playing" and self.game.my_turn and not under_orders
        return Cues(
            time=self.time,
            free=is_free and arbiter.behaviour.has_goal,
            waits=self.game.waits,
            idle=not any(arbiter.queues[name].waiting for name in ("reflex", "model", "aim")),
            planned=bool(arbiter.queues["model"].waiting),
            aimless=arbiter.course.owner != "model" and not arbiter.escort.leader,
            news=self._news,
            answers=self._answers,
            remarks=tuple(self.voice.remarks),
            unparsed=self.orders.unparsed,
            stance=self.model.stance,
            urgent=arbiter.awaiting,
            last_plan=self.model.queue.last_id,
            stuck=bool(self.game.stuck),
            idle_answers=self.model.idle_answers,
            setback=self.model.setback,
            misspelt=self.model.misspelt,
            by_routine=bool(self.model.routine),
            save=0 if self.orders.standing.goal.seeking_rules else self._save,
        )

    def _lexicon(self, last: Lexicon) -> Lexicon:
        stamp = self.time // LEXICON_LASTS, self._news[0], self._save
        if stamp == last.stamp or not self._has_model:
            return last
        return Lexicon(tuple(self.game.verbs()), tuple(self.arbiter.scripts.nouns()), stamp)

    def snapshot(self, now: float) -> State:
        last, game, status = self.board.state, self.game, self.status
        state = replace(last, game=game.name, status=status, epoch=self._epoch, cues=self.cues())
        state = replace(state, question=asdict(game.question) if game.question else None)
        if status != last.status or not last.since:
            state = replace(state, since=now)
        if status in ("connecting", "reconnecting"):
            return state
        return replace(
            with_intentions(state, self.model, self.board.thinking),
            tick=game.tick,
            observation=game.observe(),
            view=game.view(),
            menu=self.menus.menu(self.arbiter.leaning),
            aims=tuple(self.arbiter.course.aims(self.time)),
            warning=self.orders.standing.hunger.warning(),
            failures=tuple(self.feed.failures),
            answers=tuple(self.reporter.answers),
            reports=self.reporter.shown(),
            journal=self.reporter.journal.now(),
            edits=self._save + self.model.notes.edits,
            way_back=game.way_back(),
            lexicon=self._lexicon(last.lexicon),
            usage=tuple(form for verb in game.verbs() for form in forms(verb)),
            memories=self.memory.digest(self.time),
            tally={**self.tally.counts(), "ticks_missed": game.ticks_missed},
        )
