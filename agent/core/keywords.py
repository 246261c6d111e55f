"""The telling words of a text, by which a goal is matched with places, options and pages of the journal."""

import re
from functools import lru_cache

WORD = re.compile(r"[^\W\d_]{3,}")
ENDING = re.compile(r"(?<=...)(?:ing|ed|ies|es|(?<!s)s|e|y)$")
DOUBLED = re.compile(r"(?<=..)(.)\1$")
MOST_READ = 4000  # characters
SMALL_WORDS = """
about after again all also and any anything are back been before but can could did does done each else every everything
far find first for found from get give going got had has have her here him his how into its just know let like many may
more most much must near new next not now off once one only onto other our out over own please report same see seen she
should some something such tell than that the their them then there these they this those three too two until use very
want was way well were what when where which while who why will with world would you your"""
SKIPPED = frozenset(SMALL_WORDS.split())


@lru_cache(maxsize=4096)
def keywords(text: str) -> frozenset[str]:
    """Cut to their stems, so that "trading" meets "trade"."""
    words = (word for word in WORD.findall(text[:MOST_READ].lower()) if word not in SKIPPED)
    return frozenset(DOUBLED.sub(r"\1", ENDING.sub("", word)) for word in words)
