"""A throwaway PostgreSQL and Redis on loopback, for tests."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def find_postgresql() -> Path | None:
    """Return the folder of the server's programs. Debian keeps them off the path."""
    if pg_ctl := shutil.which("pg_ctl"):
        return Path(pg_ctl).resolve().parent
    versions = [pg_ctl.parent for pg_ctl in Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")]
    return max(versions, key=lambda folder: float(folder.parent.name), default=None)


def find_chromium() -> str | None:
    """The headless shell is the same engine, and much lighter."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = filter(None, map(shutil.which, names))
    return os.environ.get("MEANWHILE_TEST_CHROMIUM") or next(found, None)


def find_redis() -> str | None:
    return shutil.which("redis-server")


@contextmanager
def postgresql() -> Iterator[str]:
    """Run PostgreSQL, and yield its DATABASE_URL."""
    programs = find_postgresql()
    if not programs:
        raise RuntimeError("PostgreSQL is not installed.")
    # PostgreSQL refuses to run as root, and another user may be unable to enter root's TMPDIR.
    as_root = sys.platform != "win32" and os.geteuid() == 0
    account: dict[str, Any] = {"user": "nobody", "extra_groups": []} if as_root else {}
    port, password = free_port(), secrets.token_hex()

    with tempfile.TemporaryDirectory(prefix="meanwhile-", dir="/tmp" if as_root else None) as name:
        folder = Path(name)
        log = folder / "log"

        def run(program: str, *arguments: str) -> None:
            # To a file, because on Windows the server would inherit a pipe and hold it open.
            with log.open("a") as output:
                command = [str(programs / program), "--pgdata=data", *arguments]
                status = subprocess.call(
                    command, cwd=folder, stdout=output, stderr=output, **account
                )
            if status:
                raise RuntimeError(f"{program} failed:\n{log.read_text(errors='replace')}")

        (folder / "password").write_text(password)
        if as_root:
            for path in folder, folder / "password":
                shutil.chown(path, "nobody")
        locale = ["--locale=C.UTF-8"] if sys.platform == "linux" else []
        sign_in = ["--username=meanwhile", "--pwfile=password", "--auth=password"]
        run("initdb", "--encoding=UTF8", "--no-sync", *locale, *sign_in)
        with (folder / "data" / "postgresql.conf").open("a") as conf:
            conf.write(
                f"listen_addresses = '{HOST}'\nport = {port}\nunix_socket_directories = ''\n"
                "max_connections = 200\nfsync = off\n"
            )
        try:
            run("pg_ctl", "start", "--wait")
            yield f"postgres://meanwhile:{password}@{HOST}:{port}/postgres"
        finally:
            if (folder / "data" / "postmaster.pid").exists():
                run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def redis(port: int | None = None) -> Iterator[str]:
    """Run Redis, and yield its REDIS_URL."""
    program = find_redis()
    if not program:
        raise RuntimeError("Redis is not installed.")
    port = port or free_port()
    with tempfile.TemporaryDirectory(prefix="meanwhile-") as folder:
        command = [program, "--bind", HOST, "--port", str(port), "--save", ""]
        server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        try:
            while not _is_listening(port):
                if server.poll() is not None:
                    raise RuntimeError(f"Redis did not start on port {port}.")
                time.sleep(0.02)
            yield f"redis://{HOST}:{port}/0"
        finally:
            server.kill()
            server.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((HOST, port)) == 0
