"""What the runs in both games share."""

from pathlib import Path

COMPANION = Path(__file__).parents[2] / "prompts/examples/companion"
LETTERS = "bcdfghjklmnpqrstvwxz"


def names(seed):
    """The owner's, and the companion's."""
    ending = LETTERS[seed // len(LETTERS) % len(LETTERS)] + "a" + LETTERS[seed % len(LETTERS)]
    return f"Oswi{ending}", f"Ceri{ending}"
