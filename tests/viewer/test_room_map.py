"""The page of a MUD."""

import re

from tests.live.rig import until
from tests.mud.pawns import Pawns, served
from tests.mud.rig import SECRETS
from tests.viewer.browsing import expect, press
from tests.viewer.runs import running
from tests.viewer.staged import staged, town

COLUMN = 104  # pixels, on a pane of this width


def view_of(rooms, **more):
    return {"kind": "rooms", "here": "0", "foe": "", "rooms": rooms, "log": {}, **more}


def point_at_middle(page, across=0):
    box = page.locator("canvas.surface").bounding_box()
    point = box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2
    page.mouse.move(*point)
    return point


def test_a_muds_text_lies_beside_its_map_or_under_it(page, tmp_path):
    with served(Pawns()) as url, running(tmp_path, "play", url, "--model", "none", **SECRETS) as run:
        page.goto(run.url)
        log = page.get_by_role("log", name="The game's text")
        expect(log).to_contain_text("Cobbles and rain.")
        text, pad = log.bounding_box(), page.locator("#pad").bounding_box()
        assert text["x"] > pad["x"] + pad["width"]
        page.set_viewport_size({"width": 360, "height": 740})
        text, pad = log.bounding_box(), page.locator("#pad").bounding_box()
        assert text["width"] > 300 and text["y"] + text["height"] <= pad["y"]
        page.goto("about:blank")


def test_a_map_of_500_rooms_is_dragged_zoomed_and_clicked(page):
    rooms = town(500)
    east = next(key for key, room in rooms.items() if room["at"] == [1, 0])
    with staged(view=view_of(rooms)) as stage:
        page.goto(stage.url)
        expect(page.locator(".floors")).to_have_text("500 rooms")
        x, y = point_at_middle(page)
        expect(page.locator(".tip strong")).to_have_text(rooms["0"]["name"])
        page.mouse.down()
        page.mouse.move(x - COLUMN, y)
        page.mouse.up()
        assert not stage.posted
        page.mouse.move(x, y)
        page.mouse.wheel(0, 100)
        page.mouse.click(x, y)
        assert until(lambda: stage.posted) == [{"intents": [{"verb": "go", "noun": east}], "first": True}]

        press(page, "Show the whole floor")
        painted_edge = """() => {
          const canvas = document.querySelector("canvas.surface"), { width, height } = canvas;
          const inked = (...box) => canvas.getContext("2d").getImageData(...box).data.some(Boolean);
          return inked(0, 0, 1, height) || inked(width - 1, 0, 1, height) || inked(0, height - 1, width, 1);
        }"""
        until(lambda: not page.evaluate(painted_edge))
        page.goto("about:blank")


def test_other_floors_can_be_looked_at(page):
    attic = {"name": "The Attic", "at": [0, 0], "floor": 1, "exits": {"down": "0"}, "holds": [], "danger": True}
    with staged(view=view_of({**town(3), "attic": attic})) as stage:
        page.goto(stage.url)
        press(page, "The floor above")
        expect(page.locator(".floors")).to_contain_text("Floor 1 · 1 of 4 rooms")
        point_at_middle(page)
        expect(page.locator(".tip")).to_contain_text(re.compile("The Attic.*Dangerous"))
        press(page, "Follow the hero")
        expect(page.locator(".floors")).to_contain_text("Floor 0")
        page.goto("about:blank")


def test_the_level_the_equipment_and_the_fight_are_shown(page):
    hero = {"level": 3, "experience": 4210, "experience_per_hour": 3150, "thirsty": True}
    fight = {"foe": "a fido", "foe_health": 0.25, "seconds": 8}
    view = view_of(town(2), hero=hero, fight=fight, equipment=[{"slot": "wielded", "name": "a club"}])
    with staged(view=view) as stage:
        page.goto(stage.url)
        card = page.locator("#card")
        expect(card).to_contain_text(re.compile("Level 3.*4,210 exp.*3,150 an hour.*thirsty.*Fighting a fido"))
        expect(card).not_to_contain_text("gold")
        expect(page.locator(".gauge.foe i")).to_have_attribute("style", re.compile("width: 25%"))
        expect(page.locator("#panel li", has_text="A club")).to_contain_text("wielded")
        stage.picture = {**stage.picture, "view": {**view, "fight": None}}
        expect(card).not_to_contain_text("Fighting")
        page.goto("about:blank")
