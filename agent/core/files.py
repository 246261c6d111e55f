"""Where the shipped prompts and page are, and how a user's file is written."""

import errno
import os
import platform
import re
import secrets
import shutil
import subprocess
from pathlib import Path

# Inside the package when installed, beside it in a checkout.
_PACKAGE = Path(__file__).parent.parent
ROOT = _PACKAGE.parent  # from which `agent` is imported
INSTALLED = (_PACKAGE / "prompts").is_dir()
SHIPPED = _PACKAGE if INSTALLED else ROOT
PROMPTS = SHIPPED / "prompts"
PERSONAS = PROMPTS / "examples"
EXAMPLES = SHIPPED / "examples"
RULES = _PACKAGE / "rules"
STATIC = SHIPPED / "static"

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def write_whole(
    path: Path, content: str | bytes, *, overwrite: bool = True, mode: int = 0o666, private: bool = False
) -> None:
    """Write all of it, or raise OSError and leave things as they were. A file that exists keeps its mode.

    A `private` one ends up readable by its owner alone, whatever it was before, and on Windows too.
    """
    data = content.encode() if isinstance(content, str) else content
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(4)}.part")
    try:
        draft.touch(0o600 if private else mode, exist_ok=False)
        if private and platform.system() == "Windows":
            _shut_others_out(draft)
        with draft.open("wb") as file:
            if target.exists() and not private:
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # some disks own up to being full only now
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _shut_others_out(path: Path) -> None:
    """Windows has no modes: there a file inherits its readers from its folder."""
    account = "\\".join(filter(None, (os.environ.get("USERDOMAIN"), os.environ.get("USERNAME"))))
    command = ["icacls", str(path), "/inheritance:r", "/grant:r", f"{account}:F"]
    if subprocess.run(command, capture_output=True).returncode:
        raise PermissionError(errno.EACCES, "It cannot be hidden from other accounts there")


def file_name(name: str) -> str:
    """On Windows such as `con.sqlite` is a device, in any folder."""
    return f"_{name}" if platform.system() == "Windows" and DEVICE.match(name) else name


def why_unwritten(error: OSError, remedy: str) -> str:
    """The cause and the remedy, which on a full disk is another one."""
    if error.errno in NO_ROOM:
        return f"{error.strerror}. Make room on the disk, and try again."
    return f"{error.strerror}. {remedy}"
