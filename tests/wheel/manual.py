"""The commands that the manual shows to users."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/benchmarks.md"})]
NEEDS_A_CLONE = r"python run\.py$|python -m (bench|tests)"


def blocks_of(page):
    """The lines of each, without their comments."""
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", page.read_text(encoding="utf-8"))
    lines = [[re.sub(r" +# .*", "", line) for line in block.splitlines()] for block in blocks]
    return [[line for line in block if not re.match(NEEDS_A_CLONE, line)] for block in lines]


def commands_of(page):
    return [line for block in blocks_of(page) for line in block]


def mentions_in(page):
    """Those in the running text, which may be mere beginnings."""
    return re.findall(r"`(questling [^`]+)`", page.read_text(encoding="utf-8"))
