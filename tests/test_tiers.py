"""The table of tiers names tests by pattern, so a renamed test could slip out of it unseen."""

import ast
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from tests import tiers

TESTS = Path(__file__).parent


def names_in(path):
    functions = [node for node in ast.parse(path.read_text(encoding="utf-8")).body if isinstance(node, ast.FunctionDef)]
    return [f"{path.relative_to(TESTS).as_posix()}::{it.name}" for it in functions if it.name.startswith("test_")]


@pytest.fixture(scope="module")
def names():
    return [name for path in TESTS.rglob("test_*.py") for name in names_in(path)]


def test_every_pattern_names_a_test(names):
    by_name = [it for it in (*tiers.SLOW, *tiers.KEPT_QUICK, *tiers.SHARED_SERVER) if not it.startswith("conformance/")]
    assert [it for it in by_name if not any(fnmatchcase(name, f"{it}*") for name in names)] == []
