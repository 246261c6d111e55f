"""Whether this system can run the server privately, and getting it from the system's own packages."""

import os
import platform
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from agent.core.errors import Problem
from agent.core.text import one_line

PACKAGES = ("crossfire-server", "crossfire-common", "crossfire-maps")
PROGRAM = Path("usr/sbin/crossfire-server")
ELSEWHERE = "Or join a server whose operators allow bots: questling play crossfire://HOST --create"
INSTEAD = {
    "Windows": "Run Questling in WSL 2 (`wsl --install -d Debian`).",
    "Darwin": "Run Questling in a virtual machine with Debian.",
}


def isolation() -> list[str]:
    """The words that put a command into a network namespace of its own."""
    if platform.system() != "Linux":
        instead = INSTEAD.get(platform.system(), INSTEAD["Darwin"])
        raise Problem(f"A private Crossfire server needs Linux. {instead} {ELSEWHERE}")
    words = ["unshare", "--net"]
    if os.geteuid():
        words += ["--map-current-user", "--keep-caps"]
    if complaint := _failure_of([*words, "true"]):
        raise Problem(
            f"Crossfire's server cannot be cut off from the network here ({complaint}), so it is not started. "
            f"Allow user namespaces, or run `serve crossfire` as root; a container needs CAP_SYS_ADMIN. {ELSEWHERE}"
        )
    return words


def provide(folder: Path, tell: Callable[[str], None]) -> None:
    """Unpacked, since installing would start a service that listens on every interface."""
    if (folder / PROGRAM).exists():
        return
    if not shutil.which("apt-get"):
        raise Problem(
            f"There is no apt-get to fetch Crossfire with. Unpack Debian's {', '.join(PACKAGES)} into {folder}. "
            + ELSEWHERE
        )
    tell(f"Fetching Crossfire (20 MB, 280 MB unpacked) with apt-get, into {folder}. This happens once.")
    draft = folder.with_name(f"{folder.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        if complaint := _failure_of(["apt-get", "download", "-qq", *PACKAGES], draft):
            raise Problem(f"Cannot fetch Crossfire ({complaint}). Run `sudo apt-get update`, and try again.")
        for deb in draft.glob("*.deb"):
            if complaint := _failure_of(["dpkg", "-x", deb.name, "all"], draft):
                raise Problem(f"Cannot unpack {deb.name} ({complaint}). Make room on the disk, and try again.")
        (draft / "all").replace(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def last_words(output: str) -> str:
    return one_line(output.strip().rpartition("\n")[2]).rstrip(".") or "it gave no reason"


def _failure_of(command: Sequence[str], folder: Path | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        return f"{command[0]}: {error.strerror}"
    return last_words(done.stderr.decode(errors="replace")) if done.returncode else ""
