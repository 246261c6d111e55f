"""routines.txt, as people type it."""

import pytest

from agent.language.clauses import Verbs
from agent.language.plan import Loop
from agent.language.routines import read_routines
from agent.language.script import read_script
from tests.language.corpus import notation
from tests.language.worlds import staged


def read(text):
    verbs, nouns = staged()
    routines = read_routines(text, Verbs(verbs))
    list(routines.check(Verbs(verbs), nouns, lambda condition: ""))
    return routines


def bracketed(node):
    return f"[ {' '.join(map(bracketed, node.body))} ] {node.times or ''}" if isinstance(node, Loop) else node.order


def meaning(text):
    """Each routine as one line, with its loops in brackets and its reactions at the end."""
    routines, meanings = read(text), {}
    assert not routines.errors
    for name, lines in routines.lines.items():
        script = read_script(list(lines.values()), *staged())
        words = [bracketed(step.tree) for step in script.steps]
        words += [f"when {notation(it.condition)}: {'; '.join(map(bracketed, it.body))}" for it in script.reactions]
        meanings[name] = " ".join(" ".join(words).split())
    return meanings


@pytest.mark.parametrize("tab", ["    ", "  ", "\t", "\u00a0\u00a0"])
@pytest.mark.parametrize(
    ("steps", "meant"),
    [
        ("rest|twice: eat|flee", "rest [ eat ] 2 flee"),
        ("twice:|>eat|>rest|flee", "[ eat rest ] 2 flee"),
        ("rest|twice|>eat", "rest [ eat ] 2"),
        ("rest|repeat 3 times|>eat|flee", "rest [ eat ] 3 flee"),
        ("rest|Repeat 3 times:  # thrice||>eat", "rest [ eat ] 3"),
        ("- rest|- do this 4 times:|>- eat|- flee", "rest [ eat ] 4 flee"),
        ("rest|repeat 2 times: flee|- eat", "rest [ flee ] 2 eat"),
        ("9. rest|10. 3 times:|>eat", "rest [ eat ] 3"),
        ("forever:|>eat|>repeat 2 times|>>rest|>flee", "[ eat [ rest ] 2 flee ]"),
        ("flee|twice:|>eat|>repeat 3 times", "flee [ [ eat ] 3 ] 2"),
        ("repeat 2 times: eat|>rest|flee", "[ eat rest ] 2 flee"),
        ("when you are hurt:|>flee|>rest|eat", "eat when health <= 50%: flee; rest"),
        ("if you are hurt|>flee|eat", "eat when health <= 50%: flee"),
        ("rest|eat|repeat 3 times|flee", "[ rest eat ] 3 flee"),
        ("rest|>eat|repeat 3 times", "[ rest eat ] 3"),
    ],
)
def test_indentation_says_what_belongs_to_what(steps, meant, tab):
    lines = "".join(f"{tab}{line.replace('>', tab)}\n" for line in steps.split("|"))
    assert meaning(f"chore:\n{lines}other:\n{tab}rest") == {"chore": meant, "other": "rest"}


@pytest.mark.parametrize(
    "text",
    [
        "one:\nrest\neat\ntwo:\nflee",
        "  one:\n    rest\n    eat\n  two:\n    flee",
        "one:\n    rest\n    eat\n two:\n     flee",
        "one: rest, then eat\n two:\n     flee",
        "one: rest\n  eat\ntwo: flee",
        "- one:\n  - rest\n  - eat\n- two:\n  - flee",
        "one:\n\trest\n    eat\ntwo:\n  flee",
    ],
)
def test_untidy_margins_keep_their_meaning(text):
    assert meaning(text) == {"one": "rest eat", "two": "flee"}


def test_a_bullet_marks_a_step_even_with_no_indent():
    assert meaning("one:\n- rest\n- twice: eat") == {"one": "rest [ eat ] 2"}


def test_a_loop_on_the_headings_line():
    assert meaning("one: repeat 2 times: rest\n  eat\ntwo: repeat 2 times\n  eat") == {
        "one": "[ rest ] 2 eat",
        "two": "[ eat ] 2",
    }


def test_an_indented_name_is_a_bad_step_and_no_routine():
    routines = read("one:\n  rest\n  supper:\n    eat\n  snack: eat")
    assert list(routines.lines) == ["one"] and list(routines.faults) == [3, 5]


def test_a_loop_whose_reach_depends_on_the_width_of_a_tab_is_not_guessed_at():
    routines = read("one:\n    rest\n    repeat 3 times\n\teat")
    assert not routines.lines and "lines 3 and 4 mix tabs and spaces" in routines.errors[0]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("one:\n" + " rest\n" * 45, 42),
        ("".join(f"chore {n}: rest\n" for n in range(31)), 31),
        ("one:\n" + " rest\n" * 3000 + "two: eat", 2001),
    ],
    ids=["lines", "routines", "file"],
)
def test_what_is_past_a_limit_is_said_to_be_left_out(text, line):
    assert "left out" in read(text).faults[line]


def test_routines_are_read_as_people_type_them_with_errors_by_line():
    text = "\n# mine\nrest\nWood_Run :\r\n\t- chop 3 wood  # some\n\n  2. juggle\n"
    text += "repeat 2 times: rest\nboth: wood run, then eat\n"
    routines = read(text)
    assert {name: list(lines) for name, lines in routines.lines.items()} == {"wood run": [5, 7, 8], "both": [9]}
    assert [error.split(": ")[0] for error in routines.errors] == ["routines.txt, line 3", "routines.txt, line 7"]
    assert '"juggle"' in routines.errors[1]


@pytest.mark.parametrize("name", ["stop", "help", "stay here", "quick", "a"])
def test_a_routine_cannot_take_a_name_that_means_something_else(name):
    routines = read(f"{name}:\n  go south")
    assert not routines.lines and routines.errors[0].startswith(f'routines.txt, line 1: "{name}" is left out')


@pytest.mark.parametrize("line", ['say "we are #1"', "say \u201cwe are #1\u201d"])
def test_a_hash_within_quotes_begins_no_comment(line):
    assert read(f"boast: {line} # loudly").lines == {"boast": {1: line}}
