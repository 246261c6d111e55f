"""Reports, typed answers, the character sheet and the journal."""

import pytest

from tests.viewer.browsing import expect, press, send, turn_to
from tests.viewer.runs import MARKUP, questling
from tests.viewer.staged import staged

PRICES = "Torches are cheapest at the grocer.\n\n" + "\n".join(f"- ware {n}: {n} gold" for n in range(6))
PICTURE = {
    "time": 900,
    "vitals": {"health": [20, 24], "mana": [61, 100]},
    "sheet": {"career": "a level 3 elf mage", "money": "12 gold", "gear": ["dagger (1d4)"], "spells": ["armor (ward)"]},
    "reports": [
        {"number": 1, "text": "An old one.", "author": "code", "ending": "", "when": 10},
        {"number": 2, "text": f"{PRICES}\n{MARKUP}{'w' * 90}", "author": "model", "ending": "done", "when": 800},
    ],
    "journal": {
        "shops": {"the grocer": [{"name": "torch", "price": 2, "cost": "2 silver", "remark": "level 1", "when": 5}]},
        "words": [{"subject": "sign", "text": f"Say chain. {MARKUP}", "where": "the gate", "when": 700}],
    },
}


@pytest.mark.parametrize("width", [1280, 360])
def test_the_journal_is_shown_as_text_and_fits(page, width):
    page.set_viewport_size({"width": width, "height": 760})
    with staged(**PICTURE) as stage:
        page.goto(stage.url)
        expect(page.locator("#card")).to_contain_text("Mana61/100")
        turn_to(page, "Journal")
        panel = page.locator("#panel")
        assert panel.locator(".written").first.inner_text() == PICTURE["reports"][1]["text"]
        expect(panel.get_by_text("An old one.")).to_be_hidden()
        panel.get_by_text("The grocer", exact=True).click()
        for words in ("2 silver", "a level 3 elf mage", "armor (ward)", f"Say chain. {MARKUP}", "goal met"):
            expect(panel.get_by_text(words, exact=True)).to_be_visible()
        assert panel.evaluate("it => it.scrollWidth <= it.clientWidth")
        page.goto("about:blank")


def test_a_typed_answer_and_a_report_reach_the_feed_and_the_terminal_whole(page, party):
    page.goto(party.url)
    send(page, 'type "help"')
    expect(page.locator("#feed .is-answer pre")).to_contain_text("craft")
    expect(page.locator("#receipt pre")).to_contain_text("craft")
    turn_to(page, "Journal")
    press(page, "Write one now")
    expect(page.locator("#feed .is-report")).to_contain_text("Carrying:")
    expect(page.locator("#panel .written")).to_contain_text('The answer to "help"')
    assert "\n    Carrying:" in questling("order", "report", "--port", party.port).stdout
    assert 'The answer to "help":\n    ' in next(party.home.glob("output-*.txt")).read_text()
