"""Which tests are left out of the quick tier, which share a worker, and which start first.

A pattern is matched against the start of a test's id, less `tests/`. A test that takes over two seconds, or a set of
cases that takes over four, belongs in SLOW, unless nothing quicker covers its package. `--durations 20` finds them.
"""

from fnmatch import fnmatchcase

# In the order in which they start, so that none is left running alone at the end.
LONGEST = (
    "conformance/*crossfire",
    "conformance/*[[-]rom[]-]",  # as a whole parameter, and not the end of "from"
    "mud/test_evennia.py",
    "mud/test_rom.py",
    "crossfire/test_page.py",
    "crossfire/test_private_server.py::test_one_command",
    "faults/",
    "wheel/test_from_the_wheel.py",
    "viewer/test_page.py",
    "viewer/test_editor_page.py",
    "models/test_whole_day.py::test_paced",
)
OLLAMA = ("models/test_ollama.py", "mind/*::test_a_real_small_model")
# A test needs a real server or Chromium if it lies here, and uses this fixture.
REAL_FIXTURES = (
    ("", "browser"),
    ("crossfire/", "stage"),
    ("crossfire/", "new_server"),
    ("released/", "server"),
    ("released/", "url"),
)
SLOW = (
    *LONGEST,
    *OLLAMA,
    "party/test_rooms.py::test_a_named_place",
    "mind/test_short_plans.py::test_the_trial",
    # Processes, or the wall clock
    "crafter/test_server.py::test_a_seed_replays_in_another_process",
    "goals/test_commands.py::test_compare_pairs",
    "goals/test_commands.py::test_eval_ends_a_goal",
    "lab/test_changed_rules.py::test_the_written_book",
    "lab/test_compare.py::test_a_prompt_does_not_beat",
    "lab/test_compare.py::test_ctrl_c",
    "lab/test_compare.py::test_recorded_decisions",
    "lab/test_compare.py::test_the_autopilot_beats",
    "lab/test_eval.py::test_a_cap_holds",
    "lab/test_eval.py::test_a_dask_cluster",
    "lab/test_eval.py::test_a_killed_worker",
    "lab/test_eval.py::test_a_model_on_loopback",
    "lab/test_eval.py::test_a_seed_gives_one_report",
    "lab/test_eval.py::test_crafter_is_scored",
    "lab/test_eval.py::test_ctrl_c",
    "lab/test_full_disk.py",
    "lab/test_recording.py::test_a_live_run",
    "lab/test_signals.py",
    "live/test_bad_surroundings.py",
    "live/test_claims.py::test_a_lost_key",
    "live/test_commands.py",
    "live/test_session.py::test_a_server_that_waits",
    "live/test_worlds.py",
    "memory/test_bad_rows_in_play.py",
    "models/test_ledger.py::test_processes_share",
    "models/test_relay.py",
    "realm_client/test_building_forms.py::test_a_ring_fetches",
    "mud/test_darkpawns.py::test_a_model_plays_over_a_real_socket",
    "mud/*::test_doctor",
    "mud/test_login_questions.py::test_play_asks",
    "mud/test_telnet.py::test_a_self_signed",
    "mud/test_telnet.py::test_one_name",
    "own_game/test_orchard.py::test_a_mistake_in_the_file",
    "own_game/test_orchard.py::test_a_model_chooses",
    "own_game/test_orchard.py::test_the_",
    "party/test_live.py",
    "realm_server/test_serve.py",
    "released/test_api.py",
    "released/test_home.py",
    "released/test_mid_order.py",
    "released/test_orchard.py",
    "released/test_surface.py::test_every_command",
    "released/test_surface.py::test_the_released",
    "tangram/test_live.py",
    "viewer/test_accounts.py",
    "viewer/test_api.py",
    "viewer/test_choosing_a_model.py",
    "viewer/test_goal_page.py",
    # Long games on the virtual clock, and long searches for a counterexample
    "crafter/test_server.py::test_skipping_the_picture",
    "crafter/test_tactics.py::test_a_model_steers",
    "crafter/test_tactics.py::test_looking_at_the_menu",
    "crafter/test_tactics.py::test_the_autopilot_unlocks",
    "goals/test_checks.py::test_a_goal_can_be_met",
    "goals/test_plans.py",
    "goals/test_server_plans.py",
    "lab/test_changed_rules.py::test_a_changed_book",
    "lab/test_changed_rules.py::test_the_pickaxe",
    "lab/test_compare.py::test_noise_seldom_wins",
    "lab/test_eval.py::test_recording_an_episode",
    "language/test_identity.py",
    "language/test_parser.py::test_a_negated_order",
    "learning/test_realm.py::test_the_pickaxe_is_made_under",
    "mind/test_deciding.py::test_a_bad_reply_is_never",
    "models/test_clients.py::test_the_final_answer_survives",
    "models/test_whole_day.py",
    "mud/test_authority.py::test_random_favours",
    "mud/test_goods.py::test_rules_bind_raw_commands",
    "mud/test_in_step.py::test_under_lag",
    "mud/test_large_map.py",
    "mud/test_living.py::test_every_deed_on_the_menu",
    "mud/test_telnet.py::test_any_text_is_survived",
    "mud/test_wire.py::test_a_room_is_read_alike",
    "realm_client/test_classic_failures.py::test_a_model_that_always_repeats",
    "realm_client/test_company.py::test_people_are_remembered",
    "realm_client/test_company.py::test_small_talk",
    "realm_client/test_frames.py::test_any_intent",
    "realm_client/test_frames.py::test_mangled_frames",
    "realm_client/test_goals.py::test_a_goal_of_clay",
    "realm_client/test_goals.py::test_after_the_summit",
    "realm_client/test_goals.py::test_the_merchant",
    "realm_client/test_goals.py::test_the_smith",
    "realm_client/test_lag.py::test_the_autopilot_plays_as_well",
    "realm_client/test_pathfinding.py::test_a_searcher_that_is_used",
    "realm_client/test_scripts.py::test_a_cave_mouth",
    "realm_client/test_scripts.py::test_routines_are_orders",
    "realm_client/test_strangers.py::test_nothing_lasting",
    "realm_server/test_play.py::test_no_line_breaks",
    "tangram/test_placing.py::test_200_boards",
)
# These stay in the quick tier all the same, so that it plays a whole run and opens a released home.
KEPT_QUICK = ("live/test_commands.py::test_with_no_key", "released/test_mid_order.py::test_the_realm")
# The tests of each share a server, which every worker would otherwise start again.
SHARED_SERVER = (
    "mud/test_rom.py",
    "viewer/test_api.py",
    "viewer/test_editor_page.py",
    "viewer/test_page.py",
    "viewer/test_replay.py",
    "wheel/test_from_the_wheel.py",
)


def matches(item, *patterns):
    return any(fnmatchcase(item.nodeid, f"tests/{pattern}*") for pattern in patterns)


def needs_a_real_part(item):
    return any(fixture in item.fixturenames and matches(item, folder) for folder, fixture in REAL_FIXTURES)


def is_slow(item):
    if needs_a_real_part(item):
        return True
    return matches(item, *SLOW) and not matches(item, *KEPT_QUICK)


def group_of(item):
    if matches(item, *OLLAMA):
        return "ollama"  # it answers one call at a time
    return next((path for path in SHARED_SERVER if matches(item, path)), None)


def turn_of(item):
    """The longest, then the other slow ones, then the quick ones."""
    for turn, pattern in enumerate(LONGEST):
        if matches(item, pattern):
            return turn
    return len(LONGEST) if item.get_closest_marker("slow") else len(LONGEST) + 1
