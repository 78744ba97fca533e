"""A supervised process lives only as long as its standard input, a pipe, stays open.

The supervisor closes the pipe to ask it to stop, and the system closes it if the supervisor is
killed. Unlike signals between processes, this works the same way on Windows.
"""

import os
import signal
import sys
import threading
import time
from pathlib import Path

GRACE_SECONDS = 5


def hold() -> None:
    # Moved aside, because on Windows a blocked read stalls whatever else touches standard input.
    pipe = os.dup(0)
    with Path(os.devnull).open() as nothing:
        os.dup2(nothing.fileno(), 0)
    threading.Thread(target=_stop_when_closed, args=[pipe], daemon=True).start()


def _stop_when_closed(pipe: int) -> None:
    os.read(pipe, 1)
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGTERM)  # There, os.kill would skip the handlers.
    else:
        os.kill(os.getpid(), signal.SIGTERM)  # Also wakes a sleeping main thread.
    time.sleep(GRACE_SECONDS)
    os._exit(1)  # A task that is cut short runs again when its lease expires.
