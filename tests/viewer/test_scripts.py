"""The page's scripts, read as text."""

import re
from graphlib import TopologicalSorter

from agent.core.files import STATIC

IMPORT = re.compile(r'^(?:import|export)\b[^;]*?"(\.[^"]+\.js)";', re.MULTILINE)


def imports(script):
    return {(script.parent / name).resolve() for name in IMPORT.findall(script.read_text(encoding="utf-8"))}


def test_scripts_import_one_way_and_only_what_exists():
    graph = {script.resolve(): imports(script) for script in STATIC.rglob("*.js")}
    assert graph[(STATIC / "main.js").resolve()]
    assert set(TopologicalSorter(graph).static_order()) == set(graph)  # a cycle raises, and names its scripts
