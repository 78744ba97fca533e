"""Keeps `meanwhile` subcommands running as child processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Self

from meanwhile import lifeline

# One pause before each restart. A child that uses them all up is not going to recover.
BACKOFF_SECONDS = (0.25, 0.5, 1.0, 2.0)
# A child that has run this long has recovered, and starts again from the first pause.
STEADY_SECONDS = 20


class Child:
    def __init__(self, name: str, arguments: list[str]) -> None:
        self.name = name
        self.arguments = arguments
        self.pauses = iter(BACKOFF_SECONDS)
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "meanwhile", "--supervised", *self.arguments],
            # The child imports what we do, whatever lies in the working directory.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,  # The lifeline.
            stdout=subprocess.DEVNULL,  # Celery's farewells. Logs go to standard error.
            # Ctrl-C reaches only the supervisor: the first is for POSIX, the second for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def restart_if_dead(self) -> None:
        status = self.process.poll()
        if status is None:
            return
        self.ask_to_stop()
        if time.monotonic() - self.started > STEADY_SECONDS:
            self.pauses = iter(BACKOFF_SECONDS)
        pause = next(self.pauses, None)
        if pause is None:
            sys.exit(f"The {self.name} keeps stopping (status {status}), so Meanwhile gave up.")
        print(f"The {self.name} stopped (status {status}). Starting it again.", file=sys.stderr)
        time.sleep(pause)
        self.start()

    def ask_to_stop(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()

    def wait(self) -> None:
        try:
            self.process.wait(lifeline.GRACE_SECONDS + 1)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


class Supervisor:
    """A context manager that stops every child on the way out."""

    def __init__(self) -> None:
        self.children: list[Child] = []

    def start(self, name: str, *arguments: str) -> None:
        self.children.append(Child(name, list(arguments)))

    def watch(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            for child in self.children:
                child.restart_if_dead()
            time.sleep(0.1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for child in self.children:
            child.ask_to_stop()
        for child in self.children:
            child.wait()
