"""What a user does in the page."""

from tests.live.rig import until
from tests.needs import module

expect = module("playwright.sync_api").expect
expect.set_options(timeout=40_000)

COLOURS = """() => {
  const canvas = document.querySelector("canvas.surface");
  return canvas && new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 500, 300).data.buffer)).size;
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def turn_to(page, name):
    page.get_by_role("tab", name=name).click()


def send(page, words, voice="order"):
    page.select_option("#voice", voice)
    page.fill("#words", words[:-2])
    page.keyboard.type(f"{words[-2:]}\n")


def together(party, bot="Marlo"):
    x, y = party.state()["view"]["you"]["at"]
    party.hero(bot).post("order", intents=[{"verb": "go", "args": {"x": x, "y": y}}])  # Ada may be out of sight
    until(lambda: any(being.get("name") == "Ada" for being in party.state(bot)["view"]["beings"].values()))
    party.hero(bot).post("stop")
    party.do("go to Ada", bot)


def drawn(page):
    until(lambda: (page.evaluate(COLOURS) or 0) > 200)
