"""What is declared is what is imported."""

import ast
import sys
import tomllib
from pathlib import Path

from run import module_of

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
FOR_DEVELOPERS = ("test", "dev")
NOT_DECLARED = {*sys.stdlib_module_names, "agent", "bench", "run", "tests"}
ROM_PORT = {"mud", "rom_calls"}  # .ci/rom.sh installs it apart, and the files that import these run under that Python
# Others import these for us: zoneinfo on Windows, and the noise that Crafter makes its worlds from.
INDIRECT = {"tzdata", "numba"}


def imported(*folders):
    found = set()
    for folder in folders:
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Import):
                    found.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    found.add(node.module)
    return {name.partition(".")[0] for name in found} - NOT_DECLARED


def declared(extras):
    requirements = PROJECT["dependencies"] + [each for extra in extras for each in EXTRAS[extra]]
    return {module_of(requirement).partition(".")[0] for requirement in requirements}


def test_requirements_agree_with_pyproject():
    assert (ROOT / "requirements.txt").read_text().split() == PROJECT["dependencies"]


def test_the_product_declares_what_it_imports_and_no_more():
    assert declared(EXTRAS.keys() - FOR_DEVELOPERS) == imported("agent", "examples") | INDIRECT


def test_what_tests_and_benchmarks_import_is_declared():
    assert imported("tests", "bench") - ROM_PORT <= declared(EXTRAS)
