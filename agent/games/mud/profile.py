"""What differs between MUDs, as data. agent/rules/profiles/generic.toml explains every entry."""

import codecs
import re
from typing import Literal

from pydantic import Field, field_validator

from agent.games.mud.entries import Pattern, Seconds, Table, Texts, Words
from agent.games.mud.lexicon import Vocabulary

EASY = -2  # levels, for a verdict that `hear.easy` matches


class Limits(Table):
    pace: Seconds
    quiet: Seconds
    patience: Seconds
    stall: float = Field(ge=0)
    deaths: int = Field(ge=1)


class Wire(Table):
    encoding: str
    fingerprint: str
    origin: str
    headers: dict[str, str]

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            return codecs.lookup(name).name
        except LookupError:
            raise ValueError("no such encoding") from None


class Step(Table):
    when: Pattern
    send: str


class Question(Table):
    when: Pattern = Pattern(())
    after: Pattern = Pattern(())
    yes_no: bool | None = None
    send: str = ""
    choose: Words = ()
    pick: Pattern = Pattern(())
    new: bool = False
    creates: bool = False
    user: str = ""


class Entry(Table):
    account: str = Field(min_length=1)
    steps: tuple[Step, ...]
    questions: tuple[Question, ...]
    destroys: Pattern
    avoided: Pattern
    unknown: Pattern
    apart: Pattern
    too_short: Pattern
    begins: Pattern
    menu: Pattern
    done: Pattern
    puzzled: Pattern
    taken: Pattern
    refused: Pattern


class Manners(Table):
    verbs: Words
    attacks: Words
    spells: Words
    partings: Words
    forbidden: Pattern
    separators: str
    dissolving: Pattern
    attack_players: bool


class Commands(Table):
    look: str = Field(min_length=1)
    go: str
    inventory: str
    equipment: str
    vitals: str
    who: str
    examine: str
    take: str
    take_from: str
    loot: str
    loot_each: str
    drop: str
    wield: str
    wear: str
    remove: str
    eat: str
    open: str
    search: str
    light: str
    size_up: str
    attack: str
    flee: str
    rest: str
    sleep: str
    rise: Texts
    rescue: Texts
    last_resort: Texts
    revive: Texts
    autoexit: Texts
    setup: Texts
    exits: str
    close: str
    unlock: str
    lock: str
    door: Texts
    drink: str
    fill: str
    look_in: str
    hold: str
    put: str
    give: str
    compare: str
    wares: str
    appraise: str
    buy: str
    sell: str
    value: str
    skills: str
    practise: str
    train: str
    advance: str
    cast: str
    spells: str
    whois: str
    say: str
    tell: str
    more: str
    quit: str


class Dialect(Table):
    whole_names: bool
    first: str
    nth: str
    rounds: bool
    line_breaks: bool
    fixed_text: bool
    silver: bool
    namesakes_differ: bool
    hidden_doors: bool


class Layout(Table):
    title: Pattern
    coloured_title: Pattern
    named_title: Pattern
    exits: Pattern
    exit_row: Pattern
    phrases: bool
    things: Pattern
    players: Pattern
    creatures: Pattern
    beings: Pattern
    items: Pattern
    tags: dict[str, Literal["item", "creature", "person"]]
    being: Pattern
    item: Pattern
    player: Pattern
    aside: Pattern
    colours: dict[str, Literal["item", "creature", ""]]
    indents_items: bool
    dark: Pattern
    prompt: Pattern

    @property
    def lists(self) -> dict[str, Pattern]:
        """By the kind of what they list."""
        of_a_kind = {"person": self.players, "creature": self.creatures, "item": self.items}
        return of_a_kind | {"being": self.beings, "thing": self.things}


class Verdict(Table):
    when: Pattern
    levels: int


class Condition(Table):
    when: Pattern
    health: float = Field(ge=0, le=1)


class Hearing(Table):
    tell: Pattern
    speech: Pattern
    channel: Pattern
    underway: Pattern
    disarmed: Pattern
    robbed: Pattern
    altered: Pattern
    dissolved: Pattern
    pager: Pattern
    vitals: Pattern
    refused: Pattern
    passing: Pattern
    closed: Pattern
    tired: Pattern
    lying: Pattern
    carried: Pattern
    carried_row: Pattern
    worn: Pattern
    worn_row: Pattern
    bare: Pattern
    arrives: Pattern
    leaves: Pattern
    strikes: Pattern
    struck: Pattern
    calm: Pattern
    slain: Pattern
    easy: Pattern
    death: Pattern
    moved: Pattern
    kicked: Pattern
    locked: Pattern
    absent: Pattern
    unknown: Pattern
    protected: Pattern
    item_row: Pattern
    ware_row: Pattern
    skill_row: Pattern
    practised: Pattern
    calling: Pattern
    better: Pattern
    experience: Pattern
    level: Pattern
    hungry: Pattern
    thirsty: Pattern
    ghost: Pattern
    poisoned: Pattern
    warned: Pattern
    given: Pattern
    exits_off: Pattern
    figures: Pattern
    quest: Pattern
    filled: Pattern
    overloaded: Pattern
    modes: tuple[Step, ...]
    verdicts: tuple[Verdict, ...]
    conditions: tuple[Condition, ...]

    def verdict_in(self, text: str) -> int | None:
        """By how many levels a creature outranks the hero."""
        told = next((verdict.levels for verdict in self.verdicts if verdict.when.search(text)), None)
        return EASY if told is None and self.easy.search(text) else told

    def condition_in(self, line: str) -> float | None:
        return next((condition.health for condition in self.conditions if condition.when.search(line)), None)


class Device(Table):
    nouns: Words
    command: str
    reach: Literal["self", "target", "room"]
    held: bool = False


class Sorcery(Table):
    harms: Pattern
    sweeps: Pattern
    heals: Pattern
    helps: Pattern
    heading: Pattern
    spell_row: Pattern
    went_off: Pattern
    miscast: Pattern
    drained: Pattern
    worn_off: Pattern
    oneself: str
    held_slot: Pattern
    invoked: Pattern
    fizzled: Pattern
    devices: tuple[Device, ...]


class Levelling(Table):
    autopilot: bool
    identifying: str
    attributes: dict[str, str]
    reward_by: Literal["gap", "level"]
    together: bool
    prey_returns: float = Field(ge=1, le=3600)
    practise: Texts
    attack_spells: Texts
    healing_spells: Texts
    wards: Texts
    food_spells: Texts
    attack_skills: Texts


class Comradeship(Table):
    follow: str
    unfollow: str
    members: str
    join: str
    admit: str
    invitation: str
    where: str
    scan: str
    following: Pattern
    alone: Pattern
    led: Pattern
    follower: Pattern
    regrouped: Pattern
    heading: Pattern
    member: Pattern
    rests: Pattern
    rises: Pattern
    flees: Pattern
    whereabouts: Pattern
    sighting: Pattern


class Leads(Table):
    told: Pattern
    nouns: dict[str, Words]


class Learning(Table):
    enabled: bool
    labelled: Texts
    synonyms: tuple[Words, ...]
    gauges: Pattern
    verdicts: tuple[Verdict, ...]


class Hints(Table):
    until_level: int
    cue: Pattern
    written: Pattern
    spoken: Pattern
    verbs: Words


class Profile(Table):
    version: Literal[1]
    marks: Pattern
    limits: Limits
    link: Wire
    login: Entry
    manners: Manners
    commands: Commands
    replies: dict[str, str]
    dialect: Dialect
    room: Layout
    hear: Hearing
    leads: Leads
    learning: Learning
    hints: Hints
    words: Vocabulary
    magic: Sorcery
    company: Comradeship
    levelling: Levelling


def fill(template: str, **values: object) -> str:
    """In one pass, so that a value which holds braces stays as it is."""
    return re.sub(r"\{(\w+)\}", lambda slot: str(values.get(slot[1], slot[0])), template)
