"""Where the shipped prompts and page are, and how a user's file is written."""

import errno
import os
import secrets
import shutil
from pathlib import Path

# Inside the package when installed, beside it in a checkout.
_PACKAGE = Path(__file__).parent.parent
INSTALLED = (_PACKAGE / "prompts").is_dir()
SHIPPED = _PACKAGE if INSTALLED else _PACKAGE.parent
PROMPTS = SHIPPED / "prompts"
RULES = _PACKAGE / "rules"
STATIC = SHIPPED / "static"

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_whole(path: Path, content: str | bytes, *, overwrite: bool = True, mode: int = 0o666) -> None:
    """Write all of it, or raise OSError and leave things as they were. A file that exists keeps its mode."""
    data = content.encode() if isinstance(content, str) else content
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(4)}.part")
    try:
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # some disks own up to being full only now
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def why_unwritten(error: OSError, remedy: str) -> str:
    """The cause and the remedy, which on a full disk is another one."""
    if error.errno in NO_ROOM:
        return f"{error.strerror}. Make room on the disk, and try again."
    return f"{error.strerror}. {remedy}"
