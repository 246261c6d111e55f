"""`python run.py ARGS` is `questling ARGS`. The first time, it installs what it needs into .venv beside this file."""

import os
import re
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODULES = {
    "dask[distributed]": "distributed",
    "google-genai": "google.genai",
    "pytest-xdist": "xdist",
    "python-dotenv": "dotenv",
}


def module_of(requirement: str) -> str:
    name = re.split("[<=>]", requirement)[0]
    return MODULES.get(name, name.replace("-", "_"))


def _installed(requirement: str) -> bool:
    try:
        return find_spec(module_of(requirement)) is not None
    except ModuleNotFoundError:
        return False


def provide(*more: str) -> None:
    """Return if this Python has the requirements and `more`. Otherwise start again in .venv, made ready first."""
    if tuple(sys.version_info) < (3, 11):
        sys.exit("Questling needs Python 3.11 or later. Get it from https://www.python.org/downloads/")
    wanted = [*(HERE / "requirements.txt").read_text().split(), *more]
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if not inside and all(map(_installed, wanted)):
        return
    stamp = VENV / "questling-installed.txt"
    had = stamp.read_text().split() if stamp.exists() else []
    if not set(wanted) <= set(had):
        print(f"Installing what Questling needs into {VENV}. This happens once.", file=sys.stderr, flush=True)
        try:
            if not had and not inside:
                venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
            quietly = ["--quiet", "--disable-pip-version-check", "--no-compile"]
            # Where the newest release has no wheel, as on an Intel Mac, an older one is better than a compiler.
            install = [str(PYTHON), "-m", "pip", "install", "--prefer-binary", *quietly, *wanted]
            subprocess.run(install, check=True, stdout=sys.stderr)
        except KeyboardInterrupt:
            sys.exit("Stopped. The same command goes on with it.")
        except (OSError, subprocess.CalledProcessError):
            sys.exit("That failed. Check the network and that Python has its venv module, then run this again.")
        stamp.write_text("\n".join({*had, *wanted}))
    if inside:
        return
    again = [str(PYTHON), *sys.orig_argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, again)
    child = subprocess.Popen(again)  # Windows has no exec; Ctrl-C reaches the child by itself
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue


if __name__ == "__main__":
    provide()
    from agent.cli import main

    main()
