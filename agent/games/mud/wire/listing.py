"""Makes a thing of one line of a room's listing, which on most MUDs is free prose: "A rat scurries about here." """

import re

from agent.core.text import one_line
from agent.games.mud.profile import Profile
from agent.games.mud.words import ARTICLE, SMALL_WORDS, bare, keyword, split_list, ungrouped
from agent.games.mud.world.map import Thing

FLAGS = re.compile(r"^(?:\s*[(\[][^)\]]*[)\]])*\s*")  # "(Glowing) ", "( 2) "
TWINS = re.compile(r"^\s*[(\[]\s*x?(\d{1,3})\s*[)\]]|[(\[]x?(\d{1,3})[)\]]$")
OPENING = re.compile(
    r"^(?:there(?:'s| is| are| lies| stands)|you (?:see|notice|spot)|here (?:is|lies|stands)|someone has \w+) ", re.I
)
PLACE = "here|there|about|around|along|at|by|in|on|to|from|up|down|over|under|through|with|for|you|before|against"
PLACE += "|near|nearby|forth|away|out|back|alone|past|into|onto|off|across|towards?|behind|beside|inside|outside|above"
# Where the name ends: at a verb, at a word that acts as one, or at the end of the clause.
PREDICATE = re.compile(
    rf"""[.!?(] | \s-+\s
    | ,?\s(?:is|are|was|has|have|lies?|lays?|comes|becomes|appears|stands?|sits?|rests?|hangs?|seems?|looks?)\b
    | ,?\s(?:here|who|which|that)\b
    | (?<!\ba)(?<!\ban)(?<!\bthe)(?<!\bof)(?<!\bsome),?\s(?:\w+ly\s)?\w{{2,}}(?:[^su'\s]s|(?<!th)(?<!kl)ing|ed|ad)
      (?=\s(?:{PLACE}|an?|the|his|her|its|your|their|this|these|\w+ly)\b(?!.*\b(?:is|are)\shere))""",
    re.IGNORECASE | re.VERBOSE,
)
SEVERAL = re.compile(r"(?:You (?:see|notice) (?P<seen>.+)|(?P<names>.+) are) (?P<posture>\w+ing )?here\.")
TITLED = re.compile(r"\w+ the \w")  # "Tom the miller"
REMARK = re.compile(r",? *(?:[(\[]|\bfighting\b).*")
FRIENDLY = re.compile(r"\b(friend(ly)?|charmed|pet|ally|companion|follower|shop|merchant|vendor)\b", re.IGNORECASE)
BUSY = re.compile(r"\bfighting\W+(?!you\b)\w", re.IGNORECASE)
MOST_TWINS = 20


def name_in(line: str) -> str:
    text = OPENING.sub("", FLAGS.sub("", line))
    return one_line(PREDICATE.split(text, maxsplit=1)[0].replace(",", "") or text, 80)


def has_proper_name(name: str) -> bool:
    first = name.partition(" ")[0]
    common = ARTICLE.match(name) or first.lower() in SMALL_WORDS or first.endswith("'s")
    return first[:1].isupper() and not common


def is_common(profile: Profile, name: str) -> bool:
    """Some servers give capitals to every creature, as in "Giant Rat"."""
    beasts = *profile.words.monsters, *profile.words.meek
    return profile.learning.enabled and keyword(name) in beasts and not TITLED.match(name)


def things_in(profile: Profile, line: str, kind: str = "") -> list[Thing]:
    """`kind` is given where the line's colour or its indent has told it."""
    text = FLAGS.sub("", line).strip()
    if not text or (kind != "item" and profile.room.aside.search(line)):
        return []
    if profile.learning.enabled and (several := _several(text)):
        return [thing for sentence in several for thing in things_in(profile, sentence, kind)][:MOST_TWINS]
    name, kind = name_in(text), kind or _kind(profile, text)
    may_be_a_player = has_proper_name(name) and not (is_common(profile, name) and " " in name)
    if kind != "item" and may_be_a_player and profile.room.player.search(text):
        name, kind = name.partition(" ")[0], "person"
    twins = TWINS.search(line)
    count = min(MOST_TWINS, int(twins[1] or twins[2])) if twins else 1
    busy = bool(re.search(r"\bhere,? fighting\b", text)) and not re.search(r"fighting you\b", text, re.IGNORECASE)
    return [Thing(name, kind, busy=busy, line=one_line(text, 160))] * count


def _several(text: str) -> list[str]:
    """ "Two dogs and a beggar are standing here." as a sentence for each."""
    if not (found := SEVERAL.fullmatch(text)):
        return []
    entries = split_list(found["seen"] or found["names"])
    names = [name for entry in entries for name in ungrouped(entry[:1].lower() + entry[1:])]
    is_a_list = len(names) > 1 and all(ARTICLE.match(name) for name in names)
    return [f"{name[0].upper()}{name[1:]} is {found['posture'] or ''}here." for name in names] if is_a_list else []


def _kind(profile: Profile, text: str) -> str:
    """By the noun where it is a familiar one, else by the verb."""
    layout, noun = profile.room, keyword(name_in(text))
    if profile.words.is_item(noun):
        return "item"
    if profile.words.is_creature(noun) or (has_proper_name(text) and layout.player.search(text)):
        return "creature"
    if layout.item.search(text):
        return "item"
    told = OPENING.sub("", text) if profile.learning.enabled else text  # "You see" is said of stones too
    return "creature" if layout.being.search(told) or (has_proper_name(text) and TITLED.match(text)) else "thing"


def entries_in(profile: Profile, entry: str, kind: str) -> list[Thing]:
    """Of one entry in a list of names, such as "rat (x2)". A `being` is a creature or a player."""
    twins, name = TWINS.search(entry), one_line(REMARK.sub("", FLAGS.sub("", entry)), 80)
    if kind == "being":
        is_player = has_proper_name(name) and (" " not in name or TITLED.match(name)) and not is_common(profile, name)
        kind = "person" if is_player else "creature"
    if kind == "person":
        name = name.partition(" ")[0]
    busy, is_friendly = bool(BUSY.search(entry)), bool(FRIENDLY.search(entry.replace(name, "")))
    things = [Thing(one, kind, busy=busy, is_friendly=is_friendly) for one in ungrouped(name) if one]
    return things * (min(MOST_TWINS, int(twins[1] or twins[2])) if twins else 1)


def contents_in(reply: list[str]) -> list[str]:
    """What a look into a container lists: names with an article, or any below a line such as "It contains:"."""
    names, headed = [], False
    for row in map(str.strip, reply):
        name, twins = FLAGS.sub("", row.removesuffix(".") if headed else row), TWINS.search(row)
        if (headed or ARTICLE.match(name)) and re.fullmatch(r"[\w' -]{1,60}", name) and name.lower() != "nothing":
            names += [bare(name)] * (min(MOST_TWINS, int(twins[1] or twins[2])) if twins else 1)
        headed = headed or row.lower().endswith(("contains:", "holds:"))
    return names


def being(name: str) -> Thing:
    """Of somebody known by name alone. "Bob" and "Bob the Brave" are taken for players, "Grey shape" is not."""
    first, _, rest = name.partition(" ")
    is_described = rest[:1].islower() and not rest.startswith("the ")
    return Thing(first, "person") if has_proper_name(name) and not is_described else Thing(name, "creature")
