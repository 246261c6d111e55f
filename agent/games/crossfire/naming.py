"""The server's words as nouns, and as quotations."""

import json
import re
from functools import lru_cache

LONGEST_SLUG = 40
LONGEST_QUOTATION = 700


@lru_cache(4096)
def slug(name: str) -> str:
    """A name as a noun: "Smith's House" is `smiths_house`."""
    return "_".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))[:LONGEST_SLUG].strip("_")


def quoted(text: str) -> str:
    return json.dumps(text[:LONGEST_QUOTATION], ensure_ascii=False)
