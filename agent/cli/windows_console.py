"""Windows sends no signal when a console is closed. It calls a handler, and ends the process once that returns."""

import ctypes
import threading
import time
from typing import Any

ENDINGS = (2, 5, 6)  # the console is closed, the user logs off, the system shuts down
GRACE = 20.0  # seconds. The run ends sooner by itself; Windows allows a closed console about 5
_handlers: list[object] = []  # Windows holds no reference of its own


def stop_on_close(stopping: threading.Event) -> None:
    def handle(event: int) -> bool:
        if event not in ENDINGS:
            return False  # Ctrl-C and Ctrl-Break go on to become signals
        stopping.set()
        time.sleep(GRACE)
        return True

    windows: Any = ctypes  # these names exist only there
    handler = windows.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
    _handlers.append(handler)
    windows.windll.kernel32.SetConsoleCtrlHandler(handler, True)
