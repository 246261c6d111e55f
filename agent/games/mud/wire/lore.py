"""Reads what the server tells of the hero's race, class, skills and spells."""

from agent.games.mud.entries import Pattern
from agent.games.mud.profile import fill
from agent.games.mud.world.state import MudState

# How well a skill is known, where the server says it in words.
GRADES = {"not learned": 0, "awful": 10, "bad": 20, "poor": 35, "average": 50, "fair": 65, "good": 75, "very good": 85}
VERDICTS = ("went_off", "miscast", "drained")
LONGEST_NAME = 40


def questions(state: MudState) -> list[str]:
    """For a new login and a new level."""
    commands = state.profile.commands
    return [commands.skills, "" if state.body.calling else _whois(state)]


def _whois(state: MudState) -> str:
    return fill(state.profile.commands.whois, name=state.name)


def read_reply(state: MudState, command: str, lines: list[str]) -> list[str]:
    """Whoever has asked. Gives what is worth asking next."""
    commands = state.profile.commands
    if command in (commands.vitals, _whois(state)):
        _read_calling(state, lines)
    elif command == commands.spells:
        costs = _rows(state.profile.magic.spell_row, lines, "cost")
        state.spellbook.note_names(set(costs))
        state.spellbook.note_costs({name: int(cost) for name, cost in costs.items() if cost.isdecimal()})
    elif command == commands.skills and _read_skills(state, lines):
        return [commands.spells]
    return []


def _read_calling(state: MudState, lines: list[str]) -> None:
    for pattern in state.profile.hear.calling.root:
        for found in filter(None, map(pattern.search, lines)):
            told = {part: words.lower()[:LONGEST_NAME] for part, words in found.groupdict().items() if words}
            state.body.note_calling(told)


def _read_skills(state: MudState, lines: list[str]) -> bool:
    """Tells whether there are any that the hero had not heard of, or it has risen since the last list."""
    profile, body = state.profile, state.body
    grades = {name: _grade(words) for name, words in _rows(profile.hear.skill_row, lines, "grade").items()}
    is_news = bool(grades) and (grades.keys() != (body.skills or {}).keys() or body.skills_level != body.level)
    body.note_skills(grades or body.skills or {})  # other text may have been taken for the reply
    are_spells = False
    for line in lines:
        if heading := profile.magic.heading.search(line):
            are_spells = bool(heading.groupdict().get("spells"))
        elif are_spells:
            state.spellbook.note_names(set(_rows(profile.hear.skill_row, [line], "grade")))
    return is_news


def _rows(form: Pattern, lines: list[str], figure: str) -> dict[str, str]:
    """A line may hold several."""
    rows = (found.groupdict() for pattern in form.root for line in lines for found in pattern.finditer(line))
    named = {(row.get("name") or "").strip().lower(): (row.get(figure) or "")[:LONGEST_NAME] for row in rows}
    return {name: text for name, text in named.items() if 0 < len(name) <= LONGEST_NAME}


def _grade(words: str) -> int:
    return int(words) if words.isdecimal() else GRADES.get(words.lower(), 100)


def notice(state: MudState, line: str) -> None:
    """In a fight a spell's fate may come well after what was taken for the reply."""
    magic = state.profile.magic
    for verdict in VERDICTS:
        if getattr(magic, verdict).search(line):
            state.spellbook.hear(verdict)
    if magic.worn_off.search(line):
        state.spellbook.lose_wards()
