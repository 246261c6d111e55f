"""Writes into the journal what is worth remembering: wares, figures, signs, the townsfolk's words, and teachers."""

import re

from agent.core.relations import Place
from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.commands import deeds
from agent.games.mud.profile import fill
from agent.games.mud.wire.asking import Asked
from agent.games.mud.words import bare, content_words
from agent.games.mud.world.state import MudState
from agent.memory.journal import Topic, Ware

MOST_WARES = 60
SMALL_TALK = ("buy", "sell", "list", "value", "consider")  # what is said in answer to these is of no lasting use


def _note(state: MudState, topic: Topic, subject: str, text: str) -> None:
    state.memory.journal.note(topic, subject, text, bare(state.room.name), state.now)


def note_room(state: MudState) -> None:
    for thing in state.location.creatures():
        if content_words(f"{thing.name} {thing.line}") & set(state.profile.words.teachers):
            if state.sites.get(state.here).teacher != thing.noun:
                state.sites.note(state.here, teacher=thing.noun)
                _note(state, Topic.TRAINER, thing.noun, thing.line or thing.name)
            return


def note_speech(state: MudState, speech: Event, asked: Asked | None) -> None:
    if not speech.data.get("npc") or (asked and deeds.deed_of(state.profile, asked.command).verb in SMALL_TALK):
        return
    _note(state, Topic.WORDS, bare(speech.who), speech.text)
    if state.profile.hear.quest.search(speech.text):
        _note(state, Topic.QUEST, bare(speech.who), speech.text)


def note_reply(state: MudState, asked: Asked) -> None:
    """Whoever has asked."""
    if asked.refused or asked.is_unanswered or asked.room != state.here:
        return
    deed, rest = deeds.deed_of(state.profile, asked.command), deeds.after_first_word(asked.command)
    text = " ".join(asked.lines)
    if asked.command == state.profile.commands.wares:
        _note_wares(state, asked.lines)
    elif deed.verb == "examine" and rest and content_words(rest) & set(state.profile.words.writings):
        _note(state, Topic.WORDS, rest, text)
    elif deed.verb == "quest" and text.strip():
        _note(state, Topic.QUEST, asked.command, text)
    elif rest and not asked.quoting:
        _note_figures(state, asked)


def _note_wares(state: MudState, lines: list[str]) -> None:
    """No list, as from a shop that is shut, leaves the last one standing."""
    rows = [found.groupdict() for line in lines if (found := state.profile.hear.ware_row.search(line))][:MOST_WARES]
    if not rows:
        return
    journal, shop = state.memory.journal, bare(state.room.name)
    prices: dict[str, int] = {}
    for ware in journal.stock(state.here):
        journal.forget_ware(state.here, ware.name)
    for row in rows:
        name, level = bare(one_line(row["name"], 80)), int(row.get("level") or 0)
        prices[name] = max(int(row["price"]), prices.get(name, 0))  # which of two alike is sold cannot be told
        state.appraisals.note(name, level=level)
        remark = f"from level {level}" if level > 1 else ""
        journal.note_ware(Ware(name, prices[name], shop, Place(state.here), state.now, remark))
    state.sites.note(state.here, wares=prices)
    state.sites.set_role(state.here, "shop")


def _note_figures(state: MudState, asked: Asked) -> None:
    found = filter(None, map(state.profile.hear.figures.search, asked.lines))
    told = {figure: float(number) for row in found for figure, number in row.groupdict().items() if number}
    if (facts := {it: told[it] for it in ("damage", "armour") if it in told}) and (name := _subject(state, asked)):
        state.appraisals.note(name, **facts)
        _note(state, Topic.FIGURES, name, str(state.appraisals.get(name)))


def _subject(state: MudState, asked: Asked) -> str:
    """The thing that the command's last word names."""
    last = asked.command.rpartition(" ")[2]
    is_ware = asked.command == fill(state.profile.commands.appraise, thing=last)
    wares, owned = list(state.sites.get(state.here).wares or ()), [*(state.pack.carried or ()), *state.pack.worn]
    names = wares if is_ware else owned
    nth, word = re.sub(r"\D", "", last)[:3], re.sub(r"[\W\d]", "", last.lower())
    fitting = [bare(name) for name in names if word and any(it.startswith(word) for it in content_words(name))]
    return next(iter(fitting[max(1, int(nth or 1)) - 1 :]), "")
