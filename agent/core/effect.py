"""What a deed does to the hero and its world. Who may ask for the deed is judged from this, never from its name."""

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
    SHOPS = "buy or sell"
    CONSUMES = "use goods up"
    REFITS = "change its gear"
    ATTACKS = "fight"
    ATTACKS_PLAYER = "attack a player"
    SETS_UP = "change anything that lasts"  # a building, a name, a price, a lock, a skill; or its undoing
    RAW = "send a command as it is"
    UNKNOWN = "do that"  # what a verb has until it says otherwise, so that a new one is safe


PARTS_WITH_GOODS = frozenset({Effect.HANDS_OVER, Effect.STORES, Effect.SHOPS})
