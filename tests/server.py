"""The real `meanwhile` command, for tests that need its web server and workers."""

import os
import re
import subprocess
import sys
import time
import uuid
import weakref
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psycopg

from scripts import services

ROOT = Path(__file__).resolve().parent.parent
DATABASE = "meanwhile.sqlite3"
PATIENCE = 600  # Seconds. Only a failing test waits this long.


def wait_for(condition, describe=lambda: ""):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting.\n{describe()}"
        time.sleep(0.05)
    return value


def fetch(url):
    """Return the body, or raise OSError. Never through a proxy."""
    with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE) as response:
        return response.read()


def end(process):
    process.terminate()
    process.wait(PATIENCE)


@contextmanager
def fresh_database(url):
    """Yield the URL of an empty database on the same PostgreSQL server."""
    name = f"meanwhile_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=name).geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    """Meanwhile on a free loopback port, with a database and a broker of its own.

    `with Server(folder) as server:` starts it and cleans up. Its data outlives `stop()`.
    Changes to `env` apply from the next `start()` or `run()`.
    """

    def __init__(self, data_folder, command=(sys.executable, "-m", "meanwhile"), cwd=ROOT):
        self.data_folder = Path(data_folder)
        self.command = list(command)
        self.cwd = cwd
        self.port = services.free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.owner_link = None  # The whole URL, from the latest banner.
        self.process = None
        self.env = os.environ | {"MEANWHILE_DATA": str(data_folder)}

        # Released at exit if not before, so that an interrupted run leaves nothing behind.
        self._resources = resources = ExitStack()
        self._release = weakref.finalize(self, resources.close)
        self._log = Path(resources.enter_context(TemporaryDirectory())) / "output"
        self._log.touch()
        if url := os.environ.get("DATABASE_URL"):
            self.env["DATABASE_URL"] = resources.enter_context(fresh_database(url))
        if os.environ.get("REDIS_URL"):
            # A whole Redis, because its numbered databases share their publish channels.
            self.env["REDIS_URL"] = resources.enter_context(services.redis())

    def spawn(self, *arguments):
        """Start a command that runs until `close()`. What it prints is added to `output()`."""
        with self._log.open("ab") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.cwd,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._resources.callback(end, process)
        return process

    def start(self, browser=False):
        already_seen = len(self.output())
        options = [] if browser else ["--no-browser"]
        self.process = self.spawn(*options, "--host", "127.0.0.1", "--port", str(self.port))

        def banner():
            assert self.process.poll() is None, f"Meanwhile exited:\n{self.output()}"
            return re.search(r"Sign in.*?(http\S+).*Ctrl-C", self.output()[already_seen:], re.S)

        self.owner_link = wait_for(banner, self.output)[1]
        return self

    def stop(self):
        if self.process:
            end(self.process)

    def restart(self):
        self.stop()
        self.start()

    def attempt(self, *arguments):
        """Run a command that may fail, and return the finished process."""
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.cwd,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def run(self, *arguments):
        """Run a subcommand such as `demo --json`, and return its standard output."""
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def manage(self, *arguments):
        """Run `manage.py` on this server's data, and return its standard output."""
        command = [sys.executable, ROOT / "manage.py", *arguments]
        env = self.env | {"DJANGO_SETTINGS_MODULE": "meanwhile.settings"}
        return subprocess.check_output(command, env=env, text=True, timeout=PATIENCE)

    def output(self):
        """Everything the server has printed, across restarts."""
        return self._log.read_text(errors="replace")

    def close(self):
        self._release()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.close()
