"""A bot on a staged realm, on the virtual clock."""

from agent.core.messages import Order
from agent.lab.episode import Episode
from agent.settings import Settings

GEMINI = "gemini:gemini-3.5-flash-lite"


class Rig(Episode):
    """With a stand-in, Gemini's real SDK asks it. With neither that nor `model`, only orders and reflexes act."""

    def __init__(self, world, standin=None, model="none", memory=None, clock=None, ladder=(GEMINI,), **settings):
        chosen = {"model": list(ladder), "env": standin.env} if standin else {"model": [model]}
        super().__init__(world, Settings(**{"name": "Ada", **chosen, **settings}), memory, clock)

    @property
    def state(self):
        return self.bot.game.state

    @property
    def tally(self):
        return self.bot.controller.tally

    def post(self, message):
        receipt = self.bot.board.post(message)
        while not receipt.done():
            self.bot.controller.answer_inbox(self.clock())
        return receipt.result()

    def order(self, text):
        return self.post(Order(text))

    def obey(self, text, ticks=600):
        """Give an order, see it through, and return its card."""
        receipt = self.order(text)
        assert receipt.accepted, receipt.text
        self.run(ticks, until=lambda: not self.bot.controller.orders.queue.waiting)
        return next(card for card in self.look().orders if card["id"] == receipt.order)

    def events(self, *kinds):
        return [event for _, event in self.bot.board.feed.since(0) if event["kind"] in kinds]

    def withheld(self):
        return {option.id: option.withheld for option in self.bot.controller.menus.everything() if option.withheld}

    def offered(self):
        return [option.id for option in self.look().menu.offered]
