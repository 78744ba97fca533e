"""What scripts/test.py runs once .venv is ready."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

import services
from environment import ROOT, program

CHECKS = [
    "ruff check --quiet",
    "ruff format --check --quiet",
    "mypy",
    "lint-imports",
    "python manage.py makemigrations --check --dry-run",
]
LAPTOP = "SQLite and the embedded broker"
SERVER = "PostgreSQL and Redis"
# The second set-up leaves out the tests that it could not affect.
SECOND_RUN = ["--ignore=tests/dice", "-m", "not once", "-p", "no:cacheprovider"]
# Variables that could point a test at somebody's real data.
UNSAFE_PREFIXES = ("CELERY_", "DATABASE_URL", "DJANGO_", "MEANWHILE_", "PG", "REDIS_URL")


def main(arguments: list[str]) -> None:
    # So that being terminated still stops the servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for name in list(os.environ):
        if name.startswith(UNSAFE_PREFIXES) and not name.startswith("MEANWHILE_TEST_"):
            del os.environ[name]
    try:
        with tempfile.TemporaryDirectory(prefix="meanwhile-") as scratch:
            os.environ["MEANWHILE_DATA"] = scratch
            sys.exit(run_chosen_tests(arguments) if arguments else run_everything())
    except RuntimeError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")


def run_chosen_tests(arguments: list[str]) -> int:
    with ExitStack() as stack:
        urls = stack.enter_context(servers()) if "--postgres" in arguments else {}
        chosen = [argument for argument in arguments if argument != "--postgres"]
        return stack.enter_context(pytest(chosen, urls)).wait()


def run_everything() -> int:
    chromium = os.environ.get("MEANWHILE_TEST_CHROMIUM") or shutil.which("chromium")
    has_servers = bool(services.find_postgresql() and services.find_redis())
    skipped = []
    if not has_servers:
        skipped.append(f"Skipped the run on {SERVER}: one or both are not installed.")
    if not chromium:
        skipped.append("Skipped the browser tests: Chromium is not installed.")
    if skipped and os.environ.get("CI"):
        sys.exit("\n".join([*skipped, "In CI, a skip is a failure."]))

    if failed := [check for check in CHECKS if not passes(check)]:
        sys.exit(f"\nFailed: {', '.join(failed)}. The tests were not run.")
    failed = run_both_set_ups() if has_servers else run_laptop_set_up()
    for line in [*skipped, *(f"The tests failed on {name}." for name in failed)]:
        print(line)
    return 1 if failed else 0


def passes(check: str) -> bool:
    """Run one check, showing its output only if it fails."""
    print(f"{check} ... ", end="", flush=True)
    name, *arguments = check.split()
    with tempfile.TemporaryFile() as output:
        command = [str(program(name)), *arguments]
        status = subprocess.call(command, cwd=ROOT, stdout=output, stderr=output)
        print("FAILED" if status else "ok", flush=True)
        if status:
            show(output)
    return status == 0


def run_laptop_set_up() -> list[str]:
    """Return the names of the set-ups that failed."""
    print(f"\nTests on {LAPTOP}", flush=True)
    with pytest([], {}) as run:
        return [LAPTOP] if run.wait() else []


def run_both_set_ups() -> list[str]:
    """Run them side by side, holding back the second's output until the first has finished."""
    with (
        servers() as urls,
        tempfile.TemporaryFile() as output,
        pytest(SECOND_RUN, urls, output) as second,
    ):
        failed = run_laptop_set_up()
        print(f"\nTests on {SERVER}", flush=True)
        if second.wait():
            failed.append(SERVER)
        show(output)
    return failed


@contextmanager
def servers() -> Iterator[dict[str, str]]:
    with services.postgresql() as database_url, services.redis() as redis_url:
        yield {"DATABASE_URL": database_url, "REDIS_URL": redis_url}


@contextmanager
def pytest(
    arguments: list[str], urls: dict[str, str], output: IO[bytes] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    command = [str(program("python")), "-m", "pytest", *arguments]
    run = subprocess.Popen(command, cwd=ROOT, env=os.environ | urls, stdout=output, stderr=output)
    try:
        yield run
    finally:
        with suppress(subprocess.TimeoutExpired):
            run.wait(5)  # Ctrl-C reaches it too, and a second one would cut its clean-up short.
        if run.poll() is None and sys.platform != "win32":
            run.send_signal(signal.SIGINT)  # Unlike SIGTERM, this lets fixtures clean up.
        run.wait()


def show(output: IO[bytes]) -> None:
    output.seek(0)
    shutil.copyfileobj(output, sys.stdout.buffer)
    sys.stdout.flush()
