"""What happened in a recording, boiled down to one screen. No model takes part."""

from collections import Counter, deque
from dataclasses import dataclass, field

from agent.core.clock import duration
from agent.core.state import Json
from agent.core.text import spoken
from agent.memory.repeats import MOST_REPEATS
from agent.recording.format import FeedEvent, Standing
from agent.recording.reader import Recording

ROWS = 13  # moments on the screen, all topics together
PROGRESS = ("gain", "built", "kill", "trade", "milestone", "found")
STALL = 300.0  # seconds of play with none of those
SILENCE = 120.0  # after which a conversation is over, or a recorder cannot have been running
SAME_OUTAGE = 30.0  # an outage that is back this soon is the same one
MAX_NAMES = 1000
MAX_WRITTEN = 20  # the hero's own reports
PLAYERS_FIRST = 1e6  # outweighs any talk with a dwarf


@dataclass(frozen=True, order=True)
class Moment:
    weight: float  # the heaviest are shown
    at: float
    text: str


@dataclass
class Topic:
    title: str
    summary: str = ""
    count: int = 0
    seconds: float = 0
    moments: list[Moment] = field(default_factory=list)

    def add(self, at: float, text: str, weight: float) -> None:
        self.count += 1
        self.moments = sorted([*self.moments, Moment(weight, at, text)], reverse=True)[:ROWS]

    def add_span(self, at: float, until: float, text: str) -> None:
        self.seconds += until - at
        self.add(at, f"{duration(until - at)}: {text}", until - at)

    def spans(self) -> str:
        return f"{self.count}, for {duration(self.seconds)} in all" if self.count else "none"


@dataclass
class Span:
    began: float
    last: float
    text: str
    lines: int = 0
    with_player: bool = False


class RunReport:
    """Feed it the lines in order. It keeps counts and the heaviest moments, so a long night costs no more memory."""

    def __init__(self, hero: str) -> None:
        self.gains, self.deaths, self.talks = Topic("Gains"), Topic("Deaths"), Topic("Conversations")
        self.stalls, self.outages, self.leaders = Topic("Stalls"), Topic("Outages"), Topic("In charge")
        self.repeats = Topic("Repeats")
        self.written: deque[tuple[float, FeedEvent]] = deque(maxlen=MAX_WRITTEN)
        self._hero = hero
        self._goods: Counter[str] = Counter()
        self._causes: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        self._talks: dict[str, Span] = {}
        self._outages: dict[str, Span] = {}
        self._standing = Standing()
        self._now: float | None = None
        self._progressed = self._led = 0.0

    def take(self, at: float, line: FeedEvent | Standing) -> None:
        if self._now is None:
            self._progressed = self._led = at
        elif at - self._now > SILENCE:
            self.outages.add_span(self._now, at, "nothing was recorded; the machine slept or its disk was full")
            self._end_stall(self._now)
            self._end_spans(at + SILENCE)
            self._progressed = at
        self._now = at
        for span in map(self._outages.get, _outages_of(self._standing)):
            if span:
                span.last = at
        self._end_spans(at)
        if isinstance(line, Standing):
            self._take_standing(at, line)
        else:
            self._take_event(at, line)

    def _take_standing(self, at: float, standing: Standing) -> None:
        for name, text in _outages_of(standing).items():
            self._outages.setdefault(name, Span(at, at, text))
        if standing.status != self._standing.status or standing.carried > self._standing.carried:
            self._end_stall(at)
        if standing.leader != self._standing.leader:
            self._end_lead(at)
        self._standing = standing

    def _take_event(self, at: float, event: FeedEvent) -> None:
        if event.kind in PROGRESS:
            self._kinds[event.kind] += 1
            self._end_stall(at)
        if event.kind == "milestone":
            self.gains.add(at, f"Milestone: {spoken(event.text)}", at)
        elif event.kind == "gain" and isinstance(items := event.data.get("items"), dict):
            if len(self._goods) < MAX_NAMES:
                self._goods.update({item: count for item, count in items.items() if isinstance(count, int)})
        elif event.kind == "futile":
            self.repeats.add(at, event.text, at)
        elif event.kind == "report":
            self.written.append((at, event))
        elif event.kind == "death":
            self.deaths.add(at, event.text, at)
            if len(self._causes) < MAX_NAMES:
                self._causes[str(event.data.get("cause", "unknown"))] += 1
        elif event.kind == "speech" and event.who != self._hero and len(self._talks) < MAX_NAMES:
            talk = self._talks.setdefault(event.who, Span(at, at, event.text, with_player=not event.data.get("npc")))
            talk.last, talk.lines = at, talk.lines + 1

    def _end_stall(self, at: float) -> None:
        if self._standing.status == "playing" and at - self._progressed >= STALL:
            aim = f", aiming for {spoken(self._standing.aim)}" if self._standing.aim else ""
            self.stalls.add_span(self._progressed, at, f"nothing gained, found or built{aim}")
        self._progressed = at

    def _end_lead(self, at: float) -> None:
        if leader := self._standing.leader:
            self.leaders.add_span(self._led, at, "your orders" if leader == "order" else f"the {leader}")
        self._led = at

    def _end_spans(self, at: float) -> None:
        for who, talk in list(self._talks.items()):
            if at - talk.last > SILENCE:
                del self._talks[who]
                if talk.with_player:
                    self._kinds["player"] += 1
                more = f" ({talk.lines} lines)" if talk.lines > 1 else ""
                weight = talk.lines + (PLAYERS_FIRST if talk.with_player else 0)
                self.talks.add(talk.began, f'{who}{more}: "{talk.text}"', weight)
        for name, outage in list(self._outages.items()):
            if at - outage.last > SAME_OUTAGE:
                del self._outages[name]
                self.outages.add_span(outage.began, outage.last, outage.text)

    def topics(self, end: float, last_picture: Json) -> list[Topic]:
        """Closes what is still open, and shares the screen's rows among the topics."""
        self._end_stall(end)
        self._end_lead(end)
        self._end_spans(end + 2 * SILENCE)
        ticks_by = last_picture.get("tally", {}).get("ticks_by", {})
        kinds, ticks = self._kinds, sum(ticks_by.values())
        how, haul = ("got", self._goods) if self._goods else ("carries", Counter(last_picture.get("inventory", {})))
        goods = ", ".join(f"{count:,} {spoken(item)}" for item, count in haul.most_common(4))
        deeds = f"milestones {kinds['milestone']}, trades {kinds['trade']}, kills {kinds['kill']}"
        self.gains.summary = f"{deeds}; {how} {goods}" if goods else deeds
        self.deaths.summary = ", ".join(f"{n} by {cause}" for cause, n in self._causes.most_common(5)) or "none"
        self.talks.summary = f"{self.talks.count}, {kinds['player']} with players" if self.talks.count else "none"
        self.stalls.summary, self.outages.summary = self.stalls.spans(), self.outages.spans()
        self.leaders.summary = ", ".join(f"{who} {n / ticks:.1%}" for who, n in ticks_by.items() if n) or "nobody"
        self.repeats.summary = _repeats_check(last_picture.get("tally", {}).get("futile"))
        topics = [self.gains, self.deaths, self.talks, self.stalls, self.repeats, self.outages, self.leaders]
        turns = [topic for row in range(ROWS) for topic in topics if row < len(topic.moments)][:ROWS]
        for topic in topics:
            topic.moments = sorted(topic.moments[: turns.count(topic)], key=lambda moment: moment.at)
        return topics


def _repeats_check(futile: Json | None) -> str:
    if not futile:
        return "not recorded"
    times = futile["times"]
    verdict = f"{'over' if times > MOST_REPEATS else 'within'} the limit of {MOST_REPEATS}"
    return f'{verdict}; at most {times} with no effect in one setting ("{futile["command"]}")' if times else "none"


def _outages_of(standing: Standing) -> dict[str, str]:
    link = "the server was lost" if standing.status == "reconnecting" else ""
    return {name: text for name, text in (("link", link), ("model", standing.outage)) if text}


def run_report(recording: Recording) -> tuple[list[Topic], list[tuple[float, FeedEvent]]]:
    """The topics, and the last reports that the hero wrote, each with its moment."""
    report = RunReport(recording.name)
    for at, line in recording.lines("event", "standing"):
        if isinstance(line, FeedEvent | Standing):
            report.take(at, line)
    return report.topics(recording.length, recording.picture(recording.length)), list(report.written)
