"""Serves a relay from a shell: sends the answer on stdin to request NUMBER, then waits for the next and prints it."""

import argparse
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from agent.core.files import write_whole
from agent.lab.relay.folder import POLL, decoded, file_of, launcher_of


def open_requests(folder: Path) -> list[int]:
    numbers = sorted(int(path.name.partition(".")[0]) for path in folder.glob("[0-9]*.request.txt"))
    return [number for number in numbers if not file_of(folder, number, "accepted.json").exists()]


def wait_until(condition: Callable[[], object], folder: Path, seconds: float) -> None:
    end = time.monotonic() + seconds
    while not (folder / "finished").exists():
        if condition():
            return
        if time.monotonic() > end:
            sys.exit(f"Nothing yet. To wait again, run: {launcher_of(folder)}")
        time.sleep(POLL)
    print("FINISHED. There are no more requests.")
    sys.exit()


def submit(folder: Path, number: int, seconds: float) -> None:
    if number not in open_requests(folder):
        sys.exit(f"Request {number} is not open. To see the one that is, run: {launcher_of(folder)}")
    answer = file_of(folder, number, "answer.json")
    write_whole(answer, decoded(sys.stdin.buffer.read()).strip() or sys.exit("Give the answer on standard input."))
    wait_until(lambda: not answer.exists(), folder, seconds)
    if number in open_requests(folder):
        errors = file_of(folder, number, "error.txt").read_text("utf-8")
        sys.exit(f"REJECTED. Answer request {number} again.\n{errors.strip()}")


def sections(folder: Path, number: int) -> list[str]:
    return re.split(r"(?m)^(?====== )", file_of(folder, number, "request.txt").read_text("utf-8"))[1:]


def show_next(folder: Path, seconds: float, brief: bool) -> None:
    wait_until(lambda: open_requests(folder), folder, seconds)
    number = open_requests(folder)[0]
    seen = sections(folder, number - 1) if brief and number > 1 else []
    print(f"REQUEST {number}")
    for section in sections(folder, number):
        title = section.partition("\n")[0]
        print(f"{title}\n(as in request {number - 1})" if section in seen else section.rstrip())
    print(f"\nTo answer, give the JSON on standard input to: {launcher_of(folder)} {number}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="relay", description=__doc__)
    parser.add_argument("folder", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("number", type=int, nargs="?", help="without it, only the open request is printed")
    parser.add_argument("--brief", action="store_true", help="leave out the parts that the last request had too")
    parser.add_argument("--wait", type=float, default=100, help="give up waiting after this many seconds")
    given = parser.parse_intermixed_args()
    if given.number is not None:
        submit(given.folder, given.number, given.wait)
    show_next(given.folder, given.wait, given.brief)
