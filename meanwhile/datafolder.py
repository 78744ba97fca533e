"""The folder that holds a server's database, queue and secret key."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs


def locate() -> Path:
    chosen = os.environ.get("MEANWHILE_DATA")
    folder = Path(chosen or platformdirs.user_data_dir("meanwhile", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Read the key, making one on first use."""
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and moved, so that a process starting beside us never reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
