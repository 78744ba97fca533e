"""The folder that holds a server's database, queue and secret key."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock


def path() -> Path:
    chosen = os.environ.get("MEANWHILE_DATA")
    folder = Path(chosen or platformdirs.user_data_dir("meanwhile", appauthor=False))
    return folder.expanduser().resolve()


def locate() -> Path:
    """Find the folder, making it on first use."""
    folder = path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Read the key, making one on first use."""
    file = folder / "secret-key"
    # Processes that start together must agree on one key.
    with FileLock(folder / "secret-key.lock"):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
