"""What a deed does to the hero and its world. Counting, rules and authority are judged from this."""

from enum import StrEnum


class Effect(StrEnum):
    """Each value completes "the hero will not ..."."""

    NONE = "look, talk or wait"
    MOVES = "walk"
    GAINS = "gather or pick things up"
    CRAFTS = "make things"
    HANDS_OVER = "give, drop or barter goods"
    STORES = "put goods into a container"
    UNPACKS = "take goods out of a container"
    BUYS = "buy"
    SELLS = "sell"
    CONSUMES = "use goods up"
    REFITS = "change its gear"
    AIDS = "heal or bless"
    ATTACKS = "fight"
    ATTACKS_PLAYER = "attack a player"
    SETS_UP = "change anything that lasts"  # a building, a name, a price, a lock, a skill; or its undoing
    REPORTS = "write to its operator"
    RAW = "send a command as it is"
    UNKNOWN = "do that"  # what a verb has until it says otherwise, so that a new one is safe

    @property
    def gains_goods(self) -> bool:
        return self in (Effect.GAINS, Effect.CRAFTS, Effect.UNPACKS, Effect.BUYS)

    @property
    def harms(self) -> bool:
        return self in (Effect.ATTACKS, Effect.ATTACKS_PLAYER)

    @property
    def loses_goods(self) -> bool:
        return self in (Effect.HANDS_OVER, Effect.STORES, Effect.SELLS, Effect.CONSUMES)
