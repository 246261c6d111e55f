"""One entry of a game's registry. The parser, the tools, `help`, the rules and the executor all read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import NOUN, Param, from_shorthand

if TYPE_CHECKING:
    from agent.core.option import Option

P = TypeVar("P", bound=Param)


@dataclass(frozen=True)
class Verb:
    name: str
    about: str  # one line, for people and for a model's tool list
    # Short for `params`: the sorts of its noun, the names of its other arguments, and whether it needs no noun.
    nouns: frozenset[str] = frozenset()
    args: frozenset[str] = frozenset()
    bare: bool = False
    # These two are given the game's `state`, or the hero if the verb `needs` capabilities.
    option: Callable[[Any, Intent], "Option"] | None = None  # its skill, or the reason why not now
    counter: Callable[[Any, Intent], int | None] | None = None  # rises by one for each unit done, also over a restart
    counts: str = "count"  # the argument that says how many units. With none, the step is done when the counter is 1
    repeats: bool = False  # it has no counter, and its skill does one unit each time
    usage: str = ""  # orders such as a user would type, parted by semicolons
    words: str = ""  # more ways to say it, parted by commas, beside those in rules/words.toml
    covers: tuple[str, ...] = ()  # a rule against it forbids these verbs too
    forbiddable: bool = True  # a rule against it can be kept
    endless: bool = False  # unless it is given an end, the next order takes its place
    is_rare: bool = False  # a model is shown its examples only if the goal hints at it
    fetches: bool = False  # what its option `lacks` is seen to first, even for a typed order
    seeks: bool = False  # short for a noun that may be something that the hero has not heard of
    effect: Effect = Effect.UNKNOWN
    params: tuple[Param, ...] = ()
    needs: tuple[type, ...] = ()

    def __post_init__(self) -> None:
        if not self.params:
            object.__setattr__(self, "params", from_shorthand(self.nouns, self.args, self.bare, self.seeks))

    def param(self, name: str) -> Param | None:
        return next((param for param in self.params if name in param.names), None)

    def takes(self, name: str) -> bool:
        return self.param(name) is not None

    def typed(self, kind: type[P]) -> P | None:
        return next((param for param in self.params if isinstance(param, kind)), None)

    @property
    def concerns_somebody(self) -> bool:
        return any(self.sorts_of(name) & {"person", "creature"} for name in (NOUN, "to"))

    def sorts_of(self, name: str = NOUN) -> frozenset[str]:
        """The sorts of noun that an argument takes; none if it is not a noun."""
        param = self.param(name)
        return param.sorts_of(name) if param else frozenset()


def verb(
    name: str, option: Callable[[Any, Intent], "Option"], about: str, nouns: str = "", args: str = "", **more: Any
) -> Verb:
    return Verb(name, about, frozenset(nouns.split()), frozenset(args.split()), option=option, **more)
