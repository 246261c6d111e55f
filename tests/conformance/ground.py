"""What the conformance suite needs of a game: a hero on a real server, a second player, and the server's own account.

The hero has no model and no reflexes, so only orders and favours move it.
Nothing that is checked may come from the hero's picture of the world, except what the page is to show.
"""

from abc import ABC, abstractmethod

from agent.core.messages import Favour, Order

STOCK = 7  # of the goods and of the food, after `reset`


class Ground(ABC):
    # The words of this game's orders. Those of things that it lacks are empty.
    friend = "Eve"  # the second player
    goods = ""  # plain and cheap, so that some are spare
    food = ""
    drink = ""  # the rest of an order to drink
    gear = ""  # carried, and not in use
    box = ""  # an empty container at hand
    foe = ""  # weak, and placed by `send_foe`
    ware = ""  # sold in the shop of `visit_shop`, which also buys `saleable`
    saleable = ""
    earns = False  # it has `price_of` and `impoverish`
    dropping = ""  # the game's own command that drops one of the goods
    spell = ""  # that harms. This and the next two are to be had after `visit_range`
    potion = ""
    bow = ""
    has_groups = False  # and spells that heal
    away = ""  # an order that leads some way off: out of this room, or beyond reach of the start

    @abstractmethod
    def post(self, message):
        """Gives the receipt."""

    @abstractmethod
    def look(self):
        """The newest `State`."""

    @abstractmethod
    def play(self, until):
        """Play until that holds, and fail if it has not after a generous while."""

    @abstractmethod
    def reset(self):
        """Both stand at the start. The hero is hungry enough to eat, carries its stock and its gear, and knows so."""

    @abstractmethod
    def count(self, name, where="hero"):
        """By the server: with the "hero", the "friend", in the "box", or on the "ground". `name` may be "money"."""

    @abstractmethod
    def in_use(self, name): ...

    @abstractmethod
    def is_with_friend(self): ...

    @abstractmethod
    def is_at_start(self): ...

    @abstractmethod
    def overheard(self):
        """All that the friend has heard the hero say or tell, as text."""

    @abstractmethod
    def send_friend_away(self):
        """The friend walks off as a player does, to where `away` leads. It returns when they have set out."""

    @abstractmethod
    def send_foe(self):
        """Put a foe by the start that would attack. Gives a function which tells whether it is dead."""

    @abstractmethod
    def hide_friend(self):
        """The friend walks out of the hero's sight, and not far. It returns when they are out of sight."""

    @abstractmethod
    def sees_friend(self):
        """Whether they are near enough for the server to show them."""

    @abstractmethod
    def scatter(self, name, count):
        """Lay goods on the ground by the hero."""

    @abstractmethod
    def bestow(self, name, count):
        """Have the friend, or the game's master, hand the hero some."""

    @abstractmethod
    def fill_pack(self): ...

    @abstractmethod
    def feed(self): ...

    @abstractmethod
    def starve(self): ...

    @abstractmethod
    def wound(self):
        """Below half its health. Gives a function which tells its health."""

    @abstractmethod
    def forget_the_land(self):
        """Leave the hero something to explore."""

    @abstractmethod
    def forget_places(self):
        """Those that earlier tests have named."""

    def knows_place(self, name):
        return any(line.startswith(f"{name} ") for line in self.look().observation.places)

    def drinks_had(self):
        """A number that rises by one with each drink."""
        raise NotImplementedError

    def visit_shop(self):
        """Bring the hero to a shop, with money and a stock of `saleable`."""
        raise NotImplementedError

    def price_of(self, ware):
        """By the server, in the shop of `visit_shop`."""
        raise NotImplementedError

    def impoverish(self):
        """The hero is in the shop with no money, and can earn the price of `ware` close by."""
        raise NotImplementedError

    def visit_range(self):
        """The hero can learn and pay for `spell`, and has three of `potion` and a bow. A weak `foe` is in sight."""
        raise NotImplementedError

    def knows_spell(self):
        raise NotImplementedError

    def foes_slain(self):
        raise NotImplementedError

    def embroil_friend(self):
        """The friend is at blows with a `foe`. Gives a function which tells whether the hero has hurt it."""
        raise NotImplementedError

    def lead_group(self):
        """The friend does what a leader must so that the hero can join. Tells whether they are of one group."""
        raise NotImplementedError

    def visit_sickbed(self):
        """The hero can heal, and the friend is below half health. Gives a function which tells their health."""
        raise NotImplementedError

    def order(self, text):
        return self.post(Order(text))

    def card(self, receipt):
        return next((card for card in self.look().orders if card["id"] == receipt.order), {"status": "queued"})

    def finish(self, receipt):
        assert receipt.accepted, receipt.text
        self.play(lambda: self.card(receipt)["status"] in ("done", "failed", "stopped"))
        return self.card(receipt)

    def obey(self, text):
        card = self.finish(self.order(text))
        assert card["status"] == "done", card

    def grant(self, step):
        """As if a model had agreed to it when the friend asked."""
        self.post(Favour(self.friend, (step,)))

    def ask_as_stranger(self, step):
        before = self.look().cues.last_plan
        self.grant(step)
        self.play(lambda: self.look().cues.last_plan > before and not self.look().cues.planned)

    def clear_orders(self):
        for words in ("cancel", "forget the rules", "resume"):
            self.order(words)
