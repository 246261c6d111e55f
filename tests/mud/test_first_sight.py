"""Servers that no profile describes: their rooms, their hints and deaths, and what is learned of them."""

import json
import re
from collections import Counter
from random import Random

import pytest

from agent.games.mud.study import patterns
from agent.games.mud.telnet.art import title_in, without_art
from agent.games.mud.telnet.link import GMCP, UNENDED
from tests.mud.diku import Diku
from tests.mud.isle import Isle
from tests.mud.rig import Bench, bot_for

URL = "telnet://bench"
PROMPT = UNENDED + "<20/20hp> "
TEXT = "Reeds lean over the black water, and a path winds off between them."
WIPE = "\x1b[G\x1b[2K"


class Scene:
    """A hero in the world, who is told whatever the test likes."""

    def __init__(self, *room):
        self.game, self.now, self.events = bot_for(URL).game, 100, []
        self.state = self.game.state
        self.game.connected(self.now)
        self.game.admit(self.now)
        self.game.outbox.clear()
        self.after("look", *(room or ("The Fen", TEXT, "[NPC] Old Toad", "Players: Eve", "Exits: north")))

    def after(self, command, *lines, prompt=PROMPT):
        self.now += 1
        if command:
            self.game.acted(command, self.now)
        for line in ("", *lines, prompt):
            self.events += self.game.read(line, self.now)
        self.events += self.game.poll(self.now + 0.9)
        return self

    @property
    def things(self):
        return [(thing.kind, thing.name) for thing in self.state.room.things]

    @property
    def hints(self):
        return [it.intent.args["text"] for it in self.game.steps() if it.why.startswith("the game says")]

    def count(self, kind):
        return [event.kind for event in self.events].count(kind)


def gmcp(package, data):
    return f"{GMCP}{package} {json.dumps(data)}"


TOAD, CLUB = ("creature", "Marsh Toad"), ("item", "a club")
STYLES = {
    "a compass": [
        "The Fen          -   N   -",
        "-----------     W <-@-> E",
        TEXT,
        "[Item] a club",
        "[!] [NPC] Marsh Toad",
        "[Exits: north]",
    ],
    "a map at the right": [
        ":: The Fen [Wetlands] ~ lawless ~",
        f"{TEXT} ┌───┐",
        "      │ @ │",
        "",
        "Also here: Marsh Toad (asleep)",
        "On the ground: a club",
        "Exits: north (locked)",
    ],
    "a map at the left": [
        "| . |   The Fen",
        f"| @ |   {TEXT}",
        "You see exits leading north.",
        "Items: a club",
        "Monsters: Marsh Toad",
    ],
    "exits in the title": ["The Fen [n]", TEXT, "Marsh Toad is sitting here.", "A club lies here."],
    "headings": ["The Fen(#12R)", TEXT, "Contents:", "Marsh Toad", "a club", "Obvious exits:", "north <N>"],
    "no gap": [
        "[ The Fen ]",
        TEXT,
        "Marsh Toad is sitting here.",
        "A club lies here.",
        "The only obvious exit is north.",
    ],
    "green creatures": [
        "The Fen",
        TEXT,
        "Exits: north",
        "\x1b[32mMarsh Toad croaks at the moon.\x1b[0m",
        "A club lies here.",
    ],
}


@pytest.mark.parametrize("style", STYLES)
def test_one_room_in_many_styles(style):
    scene = Scene(*STYLES[style])
    assert (scene.state.room.name, scene.state.room.text, scene.state.room.exits) == ("The Fen", TEXT, ["north"])
    assert sorted((kind, name.replace("A ", "a ")) for kind, name in scene.things) == [TOAD, CLUB]


def test_a_sentence_may_list_several():
    scene = Scene("The Fen", TEXT, "Two rats and a beggar are standing here.", "You can see exits north and up.")
    assert (scene.state.room.exits, [name for _, name in scene.things]) == (
        ["north", "up"],
        ["A rat", "A rat", "A beggar"],
    )


def test_art_never_takes_a_word_and_a_pattern_matches_the_line_that_it_was_made_of():
    random = Random(1)
    pieces = ["toad", "The", "12", "3.5", "  ", "    ", " ", "|", "│", "-", "[", "(", ")", ".*", "\\", "NE", "?", ":"]
    for _ in range(500):
        line = "".join(random.choices(pieces, k=random.randint(1, 12)))
        assert without_art(line).count("toad") == line.count("toad") >= title_in(line).count("toad")
        if pattern := patterns.whole(line, {"toad": patterns.NAME}):
            assert re.search(pattern, line.strip().replace("toad", "great newt").replace("12", "7"))


def test_a_part_that_is_all_over_its_line_makes_no_pattern():
    assert not patterns.whole("-" * 30 + "[ The Yard ]" + "-" * 30, {"-": patterns.NAME})


@pytest.mark.parametrize("order", ["report first", "text first"])
def test_gmcp_numbers_a_room_and_tells_what_is_in_it(order):
    def report(number, name, npcs):
        contents = {"Npcs": [{"name": npc} for npc in npcs], "Players": [{"name": "Eve"}]}
        return gmcp("Room.Info", {"num": number, "name": name, "exits": {"north": 2}, "Contents": contents})

    scene = Scene(report(1, "The Fen", []), "The Fen", TEXT, "Exits: north")
    halves = [[report(2, "The Fen", ["Grendel"])], ["The Fen", TEXT, "Also here: Eve and Grendel", "Exits: north"]]
    first, second = halves if order == "report first" else halves[::-1]
    scene.after("north", *first, PROMPT, "", *second)
    assert (set(scene.state.places), set(scene.things)) == ({"1", "2"}, {("person", "Eve"), ("creature", "Grendel")})
    scene.after("look", "The Fen", TEXT, "Also here: Grendel", "Exits: north, swirling mist")
    assert (scene.state.here, scene.state.room.exits) == ("2", ["north", "swirling mist"])
    scene.after("", gmcp("Room.Info.Contents.Npcs", [{"name": "newt"}]), "Grendel leaves north.")
    assert scene.things == [("creature", "newt")]


def test_gmcp_tells_of_gauges_and_goods_however_they_are_nested():
    worn = {"head": {"id": "7", "name": "cap"}, "feet": {"id": "", "name": "nothing"}}
    whole = {
        "Info": {"level": 2},
        "Worth": {"xp": 50},
        "Inventory": {"Backpack": {"items": [{"name": "club"}]}, "Worn": worn},
    }
    state = Scene().after("", gmcp("Char", whole), gmcp("Char.Inventory.Backpack.Summary", {"max": 5})).state
    assert (state.body.level, state.body.stats["experience"], state.pack.carried, state.pack.worn) == (
        2,
        50,
        ["club"],
        ["cap"],
    )


@pytest.mark.parametrize(
    ("listing", "rooms"), [(["Exits: north, south"], 4), (["Items: a club", "Exits: north, south"], 1)]
)
def test_a_room_with_the_same_things_lying_in_it_is_the_same(listing, rooms):
    scene = Scene("The Fen", TEXT, *listing)
    for _ in range(3):
        scene.after("north", "The Fen", TEXT, *listing)
    assert len(scene.state.places) == rooms


def test_what_walks_off_is_a_creature_from_then_on():
    room = "The Fen", TEXT, "You see a boggart here.", "You see a cairn here.", "Exits: north"
    scene = Scene(*room).after("", "The boggart leaves north.").after("look", *room)
    assert scene.things == [("creature", "a boggart"), ("thing", "a cairn")]


def test_a_creature_with_a_hyphen_is_no_player():
    scene = Scene("The Fen", TEXT, "[NPC] Half-drowned Toad", "Exits: north").after("", "Half-drowned Toad hits you.")
    assert scene.state.fight.foe == "Half-drowned Toad" and not scene.count("speech")


def test_a_plan_can_wait_for_a_level_and_a_model_sees_the_experience():
    scene = Scene()
    assert scene.game.read_gauge("level", "") is None
    game = scene.after("", gmcp("Char.Status", {"level": 2, "xp": 50})).game
    assert game.read_gauge("level", "")[0] == 2 and "with 50 experience" in game.observe().situation


def test_a_prompt_that_is_wiped_and_drawn_again_hides_no_line():
    scene = Scene().after("", f"[dusk HP:9/20]:{WIPE}Old Toad hits you.", prompt=f"{UNENDED}{WIPE}[dusk HP:7/20]:")
    assert (scene.state.fight.foe, scene.state.body.stats["health"]) == ("Old Toad", 7)


@pytest.mark.parametrize(
    ("lines", "hints"),
    [
        (["Type start to begin."], ["start"]),
        (["Hint: you can pick things up with", "the command 'get club'."], ["get club"]),
        (['Old Toad says, "Try the status command."'], ["status"]),
        (['Old Toad says to you, "Head north when you are ready."'], ["north"]),
        (["Use LOOK TOAD to see him."], ["look toad"]),
        (["Type 'attack toad' to fight."], ["attack toad"]),
        (["Do not type 'pull lever'."], []),
        (["Type 'drop all', 'delete', 'quit', 'pvp on', 'give club toad', 'say hi' or 'kill eve'."], []),
        (['Eve says, "Type pull lever."'], []),
        (["Eve thinks that you should type 'pull lever'."], []),
        (["Zed, far off: type 'pull lever'."], []),
        (["[Odd Channel] Zed mutters that you should", "type 'pull lever'."], []),
        (['Eve says, "Hello."', 'Old Toad says, "Type pull lever."'], []),
    ],
)
def test_only_the_games_own_harmless_hints_are_followed(lines, hints):
    assert Scene().after("", *lines).hints == hints


def test_a_sign_may_give_a_hint_and_a_players_description_or_note_may_not():
    assert Scene().after("read sign", "Type 'pull lever'.").hints == ["pull lever"]
    assert not Scene().after("look eve", "Type 'pull lever'.", 'Old Toad says, "Type pull lever."').hints
    assert not Scene().after("read note", "Type 'pull lever'.").hints


TEMPLE = ["The Temple", "It is calm.", "Exits: south"]
DEATHS = {
    "by name": [(["*** Ada has DIED! ***"], -3), (TEMPLE, -3), ([], 20)],
    "long after the fight": [([], -1), *[([], -2)] * 10, (["Ada has died."], -9), (TEMPLE, 20)],
    "told after the next room": [([*TEMPLE, "You were killed by Old Toad."], 20)],
    "by health that ran out": [(["All goes grey."], -2), (TEMPLE, 1)],
    "by waking whole elsewhere": [(TEMPLE, 20)],
}


@pytest.mark.parametrize("form", DEATHS)
def test_a_death_is_counted_once_and_where_it_was(form):
    scene = Scene().after("", "Old Toad hits you.", prompt=f"{UNENDED}<4/20hp> ")
    for lines, health in DEATHS[form]:
        scene.after("", *lines, prompt=f"{UNENDED}<{health}/20hp> ")
    assert [(it.text, it.data["cause"]) for it in scene.events if it.kind == "death"] == [
        ("Died in The Fen", "old toad")
    ]
    assert not scene.state.sites.get("The Temple 1").shunned_below
    assert scene.state.sites.get("The Fen 1").danger == "killed by Old Toad"


def test_fainting_fleeing_and_a_players_words_are_no_death():
    scene = Scene().after("", "Old Toad hits you.", prompt=f"{UNENDED}<-1/20hp> ")
    scene.after("", "Eve says, 'Ada has died.'", "Ada has died.", prompt=f"{UNENDED}<2/20hp> ")
    assert scene.after("", *TEMPLE, prompt=f"{UNENDED}<2/20hp> ").count("death") == 0


def test_it_is_taught_learns_to_read_hunts_and_knows_it_all_the_next_time(tmp_path):
    isle = Isle()
    bench = Bench(isle, URL, home=tmp_path, claims=True)
    bench.run(150, until=lambda: bench.state.fight.kills == 3 and not bench.state.ways.frontier())
    unknown = [word for word in isle.heard if word.split()[0] in ("score", "practice", "exits", "display", "wield")]
    assert not isle.lessons and bench.state.fight.kills == 3 and max(Counter(unknown).values()) == 1
    assert len(bench.state.places) == 3 and not any(word.startswith(("say", "tell")) for word in isle.heard)
    learned = [line.split(":")[0].removeprefix("learned ") for line in bench.game.findings()]
    assert {"room.prompt", "hear.unknown", "hear.verdicts", "hear.slain", "commands.attack"} <= set(learned)

    isle = Isle()
    again = Bench(isle, URL, home=tmp_path, claims=True)
    again.run(60, until=lambda: again.state.fight.kills)
    assert again.state.fight.kills and not {"score", "practice", "kill crab", "xyqzzv"} & set(isle.heard)


def test_where_an_attack_is_one_blow_it_learns_to_strike_again():
    isle, blows = Isle(), []
    isle.room, isle.lessons, answer = "beach", [], isle._command

    def command(line):
        if line != "kill crab":
            return answer(line)
        blows.append(line)
        return isle.say("You have slain Sand Crab." if len(blows) == 6 else "You hit Sand Crab.")

    isle._command, bench = command, Bench(isle, URL)
    bench.run(90, until=lambda: bench.state.fight.kills)
    assert bench.state.fight.kills and not bench.state.profile.dialect.rounds


def test_one_who_is_not_on_the_list_of_players_is_a_creature():
    diku = Diku()
    diku.lines["hall"] = ["Bob the Warrior is standing here.", "Mabel the Cook is standing here."]
    answer = diku._command
    diku._command = lambda line: diku.say("Playing now: Ada, Bob") if line == "who" else answer(line)
    bench = Bench(diku, URL, model=["none"]).run(16)
    assert [(it.kind, it.name) for it in bench.state.room.things] == [("person", "Bob"), ("creature", "Mabel the Cook")]


class Cipher(Isle):
    """Nothing but a label tells what its lines are."""

    def __init__(self):
        super().__init__()
        self.room, self.lessons = "beach", []

    def room_lines(self):
        title, text, exits = self.rooms[self.room]
        beings = [f"~ lurking: {name} ~" for name in self.beings.get(self.room, ())]
        return [f"you are at: {title}.", text, *beings, f"trails run {', '.join(exits)}"]


def labelled(bench, labels):
    """Plays the model: each label is for the first line that holds its words."""
    bench.game.adviser.has_model, bench.bot.mind.step, asked = True, lambda *_: None, []
    for _ in range(40):
        bench.run(1)
        while bench.game.adviser.waiting:
            asked.append(question := bench.game.adviser.waiting.popleft())
            lines = [line["text"] for line in question.facts["lines"]]
            found = [
                (at, label, part) for words, label, part in labels for at, it in enumerate(lines, 1) if words in it
            ]
            question.answer.set_result({"labels": [{"line": at, "label": it, "part": part} for at, it, part in found]})
    return [question.facts["matter"] for question in asked]


def test_a_models_labels_become_patterns_and_it_is_not_asked_again(tmp_path):
    labels = [
        ("you are at", "title", "Shingle Beach"),
        ("trails", "exits", "north"),
        ("lurking", "creatures", "Sand Crab"),
    ]
    bench = Bench(Cipher(), URL, model=["none"], home=tmp_path, claims=True)
    assert "room" in labelled(bench, labels)
    again = Bench(Cipher(), URL, model=["none"], home=tmp_path, claims=True)
    assert "room" not in labelled(again, [])
    for room in (bench.state.room, again.state.room):
        assert (room.name, room.exits, [it.kind for it in room.things]) == (
            "Shingle Beach",
            ["north"],
            ["creature"] * 3,
        )


def test_nothing_that_a_model_writes_is_run():
    labels = [
        ("trails", "exits", "(a+)+$"),
        ("Grey waves", "title", "Grey waves drag at the stones."),
        ("lurking", "you_die", ""),
    ]
    bench = Bench(Cipher(), URL, model=["none"])
    assert "room" in labelled(bench, labels)
    tables = bench.game.learned.tables
    assert set(tables["room"]) == {"prompt"} and set(tables["hear"]) == {"unknown"}
