"""An unknown line-based server, played through the generic profile."""

import hashlib
import sqlite3
import ssl
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.errors import Problem
from agent.games.mud.words import plain
from agent.language.intent import Intent
from tests.live.rig import playing, questling, until
from tests.mud.diku import ROOMS, Diku, served
from tests.mud.rig import PASSWORD, SECRETS, Bench, bot_for, self_signed

URL = "telnet://bench"


@pytest.fixture
def diku():
    return Diku()


@pytest.fixture
def bench(diku):
    return Bench(diku, URL, model=["none"]).run(12)


@pytest.fixture
def brisk(tmp_path):
    (tmp_path / "brisk.toml").write_text("[limits]\npace = 0.02\nquiet = 0.15\npatience = 20")
    return str(tmp_path / "brisk.toml")


def test_it_maps_twins_one_way_exits_a_dark_room_and_what_a_lever_opens(diku):
    bench = Bench(diku, URL)
    bench.run(200, until=lambda: len(diku.visited) == len(ROOMS) and not bench.state.ways.frontier())
    places = bench.state.places
    assert diku.visited == set(ROOMS) and len(places) == len(ROOMS)
    assert places["A Long Corridor 2"].exits == {"east": "A Long Corridor 3", "west": "A Long Corridor 1"}
    assert places["Top of a Chute 1"].exits["down"] == "The Yard 1" and "up" not in places["The Yard 1"].exits
    assert not any(command.startswith(("kill", "drop")) for command in diku.heard)


def test_each_trap_is_left_at_once_and_not_strolled_into_again(diku):
    pits = ["north", "east", "south", "west", "up", "down"]
    diku.rooms = {"hall": ("The Hall", "Bare.", {way: way for way in pits}), **dict.fromkeys(pits, ("", "", {}))}
    diku.lines, answer, falls = {}, diku._command, []

    def command(line):
        if line == "recall" and diku.room != "hall":
            falls.append(diku.room)
            diku.room, line = "hall", "look"
        answer(line)

    diku._command = command
    bench = Bench(diku, URL).run(70)
    assert falls == pits
    bench.run(300)
    assert falls == pits


def test_exits_that_the_menu_has_no_room_for_are_still_told(bench, diku):
    diku.say("A Crossing", "It is bare.", "[ Exits: n e s w ne se sw u d ]")
    assert "southwest, up, down." in bench.run(1).game.observe().situation


def test_a_weapon_in_the_pack_is_tried_unasked_but_not_in_every_room(diku):
    diku.carried.append("a short sword")
    Bench(diku, URL).run(20)
    assert diku.heard.count("wield sword") == 1


def test_it_reads_a_room_the_prompt_and_the_pack(bench):
    seen = bench.game.observe()
    assert 'The Great Hall: "Banners hang here. You can\'t see the ceiling."' in seen.situation
    assert seen.sees == ("A wooden chest", "A fine dagger", "A bent dagger", "A goblin x2", "Bob (a player)")
    assert seen.inventory == {"loaf of bread": 1, "shirt": 1} and "You use: shirt." in seen.situation
    assert (seen.vitals["health"], bench.state.pack.worn) == ((20, 20), ["a shirt"])
    assert not bench.told("refused")


@pytest.mark.parametrize(
    ("order", "command"),
    [
        ("kill the second goblin", "kill 2.goblin"),
        ("take the bent dagger", "get 2.dagger"),
        ("drop the bread", "drop loaf"),
        ("loot the chest", "get all chest"),
        ("open the chest", "open chest"),
        ("go east", "east"),
        ("talk to Bob", "say Hello, Bob."),
        ('say "hi; drop all"', "say hi drop all"),
    ],
)
def test_an_order_becomes_the_exact_command(bench, order, command):
    assert bench.order(order)[1][0] == command


@pytest.mark.parametrize(
    ("line", "exits"),
    [
        ("[ Exits: n (e) d portal ]", ["north", "east", "down", "portal"]),
        ("Obvious exits: north [closed], South or up.", ["north", "south", "up"]),
        ("Exits: old bridge and stairs down", ["old bridge", "stairs down"]),
        ("[Exits: n portal]", ["north", "portal"]),
        ("Exits: None!", []),
    ],
)
def test_exits_are_read_in_their_usual_forms(bench, diku, line, exits):
    diku.say("Somewhere Else", "It is bare.", line)
    assert bench.run(1).state.location.exits() == exits


@pytest.mark.parametrize(
    ("intent", "reason"),
    [
        (Intent("take", "ghost", {"ordinal": "0"}), "there is no ghost at hand"),
        (Intent("take", "fine dagger", {"ordinal": "2"}), "there is only 1 here"),
        (Intent("take", "?", {"from": "wooden chest"}), "no name that a command could use"),
        (Intent("drop"), "nothing is named"),
    ],
)
def test_an_intent_that_names_nothing_is_refused(bench, intent, reason):
    receipt, commands = bench.order(intents=(intent,), seconds=1)
    assert reason in receipt.text and not commands


def test_an_empty_command_in_a_profile_is_never_sent(diku, tmp_path):
    (tmp_path / "mine.toml").write_text('[commands]\nrise = ""\nrescue = ""')
    bench = Bench(diku, URL, model=["none"], profile=str(tmp_path / "mine.toml")).run(12)
    bench.order(commands=("rest",))
    assert bench.order("go east")[1] == ["east"]
    diku.say("A Pit", "It is bare.", "Exits: none")
    assert bench.run(5).commands[-1] == "east"


def test_a_blow_too_great_to_count_is_survived(bench, diku):
    diku.out.append(f"Bob hits you for {'9' * 400}")  # any player can emote this
    bench.run(0.1)
    assert bench.game.options() and bench.game.observe().vitals["health"] == (20, 20)


def test_words_that_come_on_the_heels_of_a_room_are_heard(bench, diku):
    diku.say("A Shed", "It is bare.", "[ Exits: n ]", "Eve tells you, 'a dragon is here'", "A key lies here.")
    assert bench.run(1).told("speech") == ["a dragon is here"]
    assert bench.game.observe().sees == ("A key",)


def test_what_a_chest_holds_can_be_asked_for(bench, diku):
    bench.order("examine the chest")
    assert bench.order("take the rusty dagger in the chest")[1][0] == "get dagger chest"
    assert bench.told("gain") == ["Got rusty dagger"] and bench.look().orders[-1]["status"] == "done"


def test_it_walks_back_to_a_room_by_name_and_follows_a_player(bench, diku):
    bench.order("go east 3", seconds=5)
    assert bench.order("go to the great hall")[1] == ["west"] * 3
    bench.order("follow Bob", seconds=2)
    diku.lines["yard"] = [diku.lines["hall"].pop()]
    diku.say("Bob leaves north.")
    bench.run(3)
    assert diku.room == "yard"


def test_a_move_that_shows_no_room_is_mapped_though_a_new_order_cuts_it_short(bench, diku):
    answer = diku._command

    def command(line):
        if line != "north":
            return answer(line)
        diku.room = "yard"
        return diku.say("The floor gives way!")

    diku._command = command
    bench.order("go north", seconds=0.1)
    bench.run(5, until=lambda: diku.room == "yard")
    assert bench.order("go west", replace=True)[1][:2] == ["look", "west"]
    assert bench.state.places["The Great Hall 1"].exits == {"east": "", "north": "The Yard 1"}


def test_a_refusal_is_remembered(bench):
    bench.order("open the chest")
    assert "Huh" in bench.game.option(Intent("type", args={"command": "open chest"})).operator_only
    assert "open_chest" not in [option.id for option in bench.look().menu.offered]


@pytest.mark.parametrize(
    "command",
    ["quit", "drop loaf", "give loaf bob", "kill bob", "kill b", "kill", "look;drop all", "@destroy", '{"type":1}', ""],
)
def test_a_model_may_not_send(bench, command):
    option = bench.game.option(Intent("type", args={"command": command}))
    assert option.withheld or option.operator_only


def test_standing_rules_bind_typed_commands(bench):
    bench.order("never fight")
    bench.order("keep your bread")
    for command in ("kill 2.goblin", "drop loaf", "drop all"):
        assert "standing rule" in bench.order(commands=(command,), seconds=1)[0].text


def test_a_private_message_is_answered_in_private(bench, diku):
    diku.say("Bob tells you, 'where are you?'")
    bench.run(1)
    assert bench.controller.cues().remarks[-1].text == "where are you?"
    bench.game.reply("here", "Bob", bench.controller.cues().remarks[-1].channel)
    assert bench.run(2).commands[-1] == "tell Bob here"


def test_an_endless_pager_is_quit(bench, diku):
    diku._command = lambda line: diku.say("Done.") if line == "q" else diku.out.append("[Hit Return to continue] ")
    assert bench.order(commands=("help",), seconds=30)[1] == ["help", *[""] * 10, "q"]


def test_a_kick_ends_the_visit_but_talk_of_one_does_not(bench, diku):
    diku.say("Bob says, 'You have been kicked from the game.'")
    assert not bench.run(1).game.over
    diku.say("You have been kicked from the game.")
    assert "kicked from the game" in bench.run(1).game.over and not bench.game.farewell()


def test_a_long_stall_ends_the_visit(bench):
    assert bench.run(700).game.over == "Logged out: nothing has changed in The Great Hall for 10 min."
    assert bench.game.farewell() == ["quit"]


@pytest.mark.parametrize("played", [1, 12], ids=["logging in", "playing"])
@pytest.mark.parametrize("jump", [7200, -7200])
def test_a_jump_of_the_clock_is_no_stall(diku, played, jump):
    bench = Bench(diku, URL, model=["none"]).run(played)
    bench.clock.now += jump
    bench.run(12)
    assert bench.game.present and not bench.game.over and bench.order("go east")[1] == ["east"]


def test_a_server_that_stops_answering_is_dialled_again(diku):
    bench = Bench(diku, URL).run(12)
    diku._command = lambda line: None
    bench.run(120, until=lambda: diku.logins > 1)
    assert bench.told("link") == ["Lost the server: it has stopped answering"]


def test_a_wrong_password_is_sent_once(diku):
    with pytest.raises(Problem, match="Wrong password"):
        Bench(diku, URL, env={"QUESTLING_PASSWORD": "wrong-one"}).run(60)
    assert diku.bad_logins == 1


def test_a_login_that_fits_no_rule_is_put_to_the_user(diku):
    diku.greet = lambda: diku.out.append("Speak, friend")
    bench = Bench(diku, URL).run(60)
    assert bench.game.question.lines == ("Speak, friend",) and not bench.commands


def test_a_server_without_titles_is_played_from_its_raw_text(diku):
    def look():
        diku.visited.add(diku.room)
        exits = diku.rooms[diku.room][2]
        diku.out += [
            f"You are in the {diku.room} of an old house.",
            f"There are some obvious exits: {' and '.join(exits)}",
        ]

    diku.look = look
    Bench(diku, URL).run(100, until=lambda: len(diku.visited) == 7)
    assert len(diku.visited) == 7


def test_a_refusal_an_arrival_and_a_status_record_are_no_titles(diku):
    ways = {"hall": {"hatch": "yard"}, "yard": {"ladder": "hall"}}

    def look():
        diku.visited.add(diku.room)
        diku.say(
            f"You are in the {diku.room}. It is bare.", "You notice: a sword", f"Exits: {' '.join(ways[diku.room])}"
        )

    def command(line):
        if line == "look":
            return look()
        if line.removeprefix("go ") in ways[diku.room] and line.startswith("go "):
            diku.room = ways[diku.room][line.removeprefix("go ")]
            return diku.say(f"You arrive at {diku.room.title()}")
        return diku.say(f"Unknown command '{line}'!")

    diku.look, diku._command, diku.say = look, command, lambda *lines: diku.out.extend([*lines, "Bar;1;20;20;0;Idle"])
    bench = Bench(diku, URL).run(60, until=lambda: len(diku.visited) == 2).run(3)
    assert [place.name for place in bench.state.places.values()] == ["The hall", "The yard"]
    assert bench.game.observe().sees == ("a sword",)


LINES = st.text(max_size=40) | st.sampled_from(
    ["The Hall", "[ Exits: n ]", "You are carrying:", "<1hp> ", "It is pitch black", "A rat is dead!", "Huh?!?", ""]
)


@given(st.lists(LINES, max_size=12), st.sampled_from(["generic", "evennia"]))
def test_any_text_is_survived_and_stays_text(lines, profile):
    game = bot_for(URL, profile=profile).game
    game.admit(0)
    for now, line in enumerate(lines):
        game.acted("north", now)
        game.read(line.replace("\0", ""), now)
        game.poll(now + 0.9)
    assert game.observe().situation.isprintable() and game.options() and game.nouns() and game.view()


@given(st.text())
def test_plain_text_holds_nothing_for_a_terminal(text):
    assert plain(f"\x1b[1;31m{text}").isprintable()


def test_gmcp_names_rooms_and_vitals_over_a_real_socket(tmp_path, brisk):
    diku = Diku(gmcp=True)
    diku.say = lambda *lines: diku.out.extend([*lines, "> "])
    diku.rooms["yard"] = ("The Yard", "Bare.", diku.rooms["yard"][2])
    with served(diku) as port, playing(f"telnet://127.0.0.1:{port}", tmp_path, env=SECRETS, profile=brisk) as session:
        until(lambda: len(session.bot.game.state.places) == 7)
        until(lambda: session.board.state.observation.vitals.get("health") == (37, 40))
    places = session.bot.game.state.places
    assert places["6"].name == "A Cave" and places["1"].exits["east"] == "2"
    until(lambda: diku.heard[-1] == "quit")


def test_doctor_shows_raw_lines_beside_their_parse(monkeypatch, brisk):
    monkeypatch.setenv("QUESTLING_PASSWORD", PASSWORD)
    with served(Diku()) as port:
        shown = questling("doctor", f"telnet://127.0.0.1:{port}", "--profile", brisk, "--seconds", 6).stdout
    rows = [row.rpartition("| ") for row in shown.splitlines()]
    assert any("Exits: e n" in raw and parse == "exits: east, north" for raw, _, parse in rows)
    assert "Keep ******** to yourself" in shown and PASSWORD not in shown


def test_telnets_checks_the_certificate(tmp_path, monkeypatch, brisk):
    (tls, pem), diku = self_signed(tmp_path), Diku()
    with served(diku, tls) as port:
        url, settings = f"telnets://127.0.0.1:{port}", {"env": SECRETS, "profile": brisk}
        with pytest.raises(Problem, match="certificate"), playing(url, tmp_path, **settings):
            pass
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        with playing(url, tmp_path, **settings):
            assert diku.logins == 1


def test_a_self_signed_certificate_is_trusted_by_its_fingerprint_from_then_on(tmp_path, brisk):
    (tls, pem), diku = self_signed(tmp_path), Diku()
    fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem.read_text())).digest()
    with served(diku, tls) as port:
        url, settings = f"telnets://127.0.0.1:{port}", {"env": SECRETS, "profile": brisk}
        for given_one in "", "00" * 32:
            remedy = pytest.raises(Problem, match=f"add --fingerprint {fingerprint.hex()}")
            with remedy, playing(url, tmp_path, fingerprint=given_one, **settings):
                pass
        for given_one in f"sha256 Fingerprint={fingerprint.hex(':').upper()}", "":
            with playing(url, tmp_path, fingerprint=given_one, **settings):
                pass
    assert diku.logins == 2


def test_one_name_plays_two_servers_from_one_home(tmp_path, brisk):
    settings = {"env": SECRETS, "profile": brisk}
    with served(Diku()) as one, served(Diku()) as other:
        urls = [f"telnet://127.0.0.1:{port}" for port in (one, other)]
        first, second, twin = (playing(url, tmp_path, **settings) for url in (*urls, urls[0]))
        with first, second, pytest.raises(Problem, match="Another bot"), twin:
            pass
    [path] = (tmp_path / "memories").glob("*.sqlite")
    with closing(sqlite3.connect(path)) as db:
        assert {world for (world,) in db.execute("SELECT world FROM memories WHERE ledger = 'places'")} == set(urls)
