"""The whole of it as a user starts it: Debian's server, the command, and the page in Chromium."""

from base64 import b64decode

from agent.games.crossfire.wire.frames import PNG
from tests.crossfire.rig import PASSWORD
from tests.crossfire.tap import Tap
from tests.live.rig import until
from tests.viewer.browsing import drawn, expect
from tests.viewer.conftest import browser, page  # noqa: F401
from tests.viewer.runs import running

# Notes each of the server's pictures that is drawn on a canvas.
WATCH_DRAWING = """
window.pictures = new Set();
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
  if (image.src) window.pictures.add(image.src.split(",")[1]);
  drawImage.call(this, image, ...rest);
};"""


def shows_the_real_art(page, url, server):  # noqa: F811
    page.goto(url)
    drawn(page)
    until(lambda: page.evaluate("window.pictures.size") > 3)
    pictures, art = list(map(b64decode, page.evaluate("[...window.pictures]"))), server.art.read_bytes()
    return all(picture.startswith(PNG) and picture in art for picture in pictures)


def test_a_new_character_fights_outlasts_a_restart_and_is_shown(new_server, page, tmp_path):  # noqa: F811
    tap = Tap(new_server)
    score, play = tap.score, ["play", tap.url, "--name", "Ada"]
    page.add_init_script(WATCH_DRAWING)
    with running(tmp_path, *play, "--create", QUESTLING_PASSWORD=PASSWORD) as run:
        until(lambda: len(score.maps) > 1 and score.texts["killed"] and score.fighting, 180)
        earned = until(lambda: run.state()["view"]["hero"]["experience"])
        new_server.stop()
        until(lambda: run.state()["status"] == "reconnecting")
        new_server.start()
        until(lambda: score.logins == 2 and run.state()["status"] == "playing", 60)
        assert run.state()["view"]["hero"]["experience"] >= earned
        assert shows_the_real_art(page, run.url, new_server)
        expect(page.locator("#card")).to_contain_text("Level")
        page.goto("about:blank")

    with running(tmp_path, *play, QUESTLING_PASSWORD=PASSWORD) as run:
        until(lambda: run.state()["status"] == "playing")
        until(lambda: run.state()["view"]["pictures"])

    first, _ = sorted(tmp_path.glob("recordings/*"))
    with running(tmp_path, "replay", first) as replay:
        assert shows_the_real_art(page, replay.url, new_server)
        page.goto("about:blank")
