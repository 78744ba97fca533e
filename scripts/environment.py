"""Keeps .venv in step with the lock files, using only the standard library."""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = (ROOT / ".venv").resolve()
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
# Each is written only when its step has finished, so an interrupted step is done again.
STAMPS = VENV / "meanwhile-stamps"


def program(name: str) -> Path:
    return PROGRAMS / (f"{name}.exe" if sys.platform == "win32" else name)


def prepare(*locks: str) -> None:
    """Install the named files of requirements/, and then Meanwhile itself, unless up to date."""
    try:
        if _has_moved() or not _works():
            _create()
        STAMPS.mkdir(exist_ok=True)
        (STAMPS / "location").write_bytes(bytes(VENV))
        for name in locks:
            lock = ROOT / "requirements" / f"{name}.txt"
            _install(f"requirements/{lock.name}", lock, "--requirement", str(lock))
        _install("Meanwhile", ROOT / "pyproject.toml", "--editable", str(ROOT))
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run this again to finish it.")


def hand_over(name: str, arguments: list[str]) -> NoReturn:
    """Become one of the environment's programs, so that signals go straight to it."""
    command = [str(program(name)), *arguments]
    if sys.platform == "win32":
        # There is no real exec. Ctrl-C reaches both processes, and this one just waits.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _has_moved() -> bool:
    """Its programs name their Python by absolute path, so a moved or copied one is broken."""
    location = STAMPS / "location"
    return location.exists() and location.read_bytes() != bytes(VENV)


def _works() -> bool:
    probe = "import pip, sys; assert sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix"
    try:
        done = subprocess.run([program("python"), "-I", "-c", probe], capture_output=True)
    except OSError:
        return False
    return done.returncode == 0


def _create() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        sys.exit(
            "This Python lacks its venv or ensurepip module. "
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )
    import venv

    print(f"Creating {VENV} ...", file=sys.stderr)
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32", with_pip=True)


def _install(label: str, source: Path, *arguments: str) -> None:
    stamp = STAMPS / source.name
    digest = hashlib.sha256(bytes(source) + source.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    stamp.unlink(missing_ok=True)
    # Standard output is left to the command that follows, which may print JSON.
    print(f"Installing {label} ...", file=sys.stderr)
    pip = [str(program("python")), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "install", "--no-deps", *arguments], stdout=sys.stderr):
        sys.exit(f"Could not install {label}. Check pip's message and your network, then retry.")
    stamp.write_text(digest)
