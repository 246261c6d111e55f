"""Turns a game's options into the menu, by passing each through the standing rules and the memories."""

from collections.abc import Iterable, Iterator

from agent.control.judge import Judge
from agent.core.game import Game
from agent.core.keywords import keywords
from agent.core.option import WAIT, Menu, Option, best_first
from agent.language.intent import Intent
from agent.language.plan import Command
from agent.language.standing_rules import about_sums, bound, within_means
from agent.memory import Memory

MENU_SIZE = 18
WITHHELD_SHOWN = 16
ADVISED_KEY = 100  # the score that puts it first


class MenuBuilder:
    def __init__(self, game: Game, memory: Memory, direct: bool) -> None:
        self.game = game
        self.memory = memory
        self.direct = direct
        self.judge = Judge(game, memory.actions)
        self.now = 0.0  # the world's time

    def lawful(self, option: Option) -> Option:
        rules = self.game.standing_rules
        if not rules:
            return option
        if about_sums(rules) and (price := self.game.price_of(option)):
            purse, _ = self.game.read_gauge("money", "") or (0, 0)
            option = within_means(option, rules, price, int(purse))
        return bound(option, rules, self.game.holdings())

    def possible(self, option: Option, anyway: bool = False) -> Option:
        """What the rules forbid, or the server has refused, or has proved futile, is withheld from everybody."""
        if option.irreversible and not anyway:
            option = option.withhold(f'{option.irreversible}; add "anyway" to do it', 'an order says "anyway"')
        option = self.memory.scarcity.vet(self.lawful(option), self.now)
        return option if anyway else self.judge.vet(option)

    def advisable(self, option: Option) -> Option:
        """What is unwise, or has led nowhere, is kept off the menu too."""
        option = self.possible(option)
        if option.advice:
            option = option.withhold(option.advice, option.until)
        return self.memory.actions.vet(option, self.now)

    def option(self, deed: Intent | Command) -> Option:
        return self.game.command(deed.line) if isinstance(deed, Command) else self.game.option(deed)

    def resolve(self, deed: Intent | Command) -> Option:
        """The deed of a step that somebody has spelled out."""
        option = self.option(deed)
        if isinstance(deed, Intent) and option.intent.verb != deed.verb:  # a rule binds it under either name
            option = option.withhold(self.lawful(Option("", "", deed)).withheld)
        return self.possible(option, deed.anyway)

    def forbidden(self, command: str) -> str:
        """The rule that a command would break, whichever skill it comes from."""
        return self.lawful(self.game.command(command).but(withheld="")).withheld if self.game.standing_rules else ""

    def _vetted(self, options: Iterable[Option]) -> Iterator[Option]:
        """The first of each id."""
        ids = set()
        for option in options:
            if option.id not in ids:
                ids.add(option.id)
                yield self.advisable(option)

    def everything(self) -> list[Option]:
        return list(self._vetted(best_first(self._keys() if self.direct else self.game.options())))

    def menu(self, leaning: frozenset[str] = frozenset()) -> Menu:
        """Options that share more keywords with `leaning` come first."""
        options = sorted(self.everything(), key=lambda option: -len(leaning & keywords(option.label)))
        offered = tuple(option for option in options if not option.withheld)
        withheld = tuple(option for option in options if option.withheld)
        return Menu(offered[:MENU_SIZE] or (WAIT,), withheld[:WITHHELD_SHOWN])

    def find(self, name: str) -> Option | None:
        """By its id or its label, also if it has slipped off the short menu or is withheld."""
        return next((option for option in (*self.everything(), WAIT) if name in (option.id, option.label)), None)

    def best_step(self) -> Option | None:
        return next((option for option in self._vetted(self.game.steps()) if not option.withheld), None)

    def _keys(self) -> list[Option]:
        """The key that the best skill would press comes first, so that direct control is a fair baseline."""
        step = self.best_step()
        advised = next(step.skill(), None) if step else None
        keys = [option for option in self.game.presses() if option.label != advised]
        if step and advised:
            keys.append(self.game.command(advised).but(score=ADVISED_KEY, why=f"to {step.label}", restful=True))
        return keys
