"""A Celery broker in one SQLite file, so that a laptop needs no Redis."""

import sqlite3
from queue import Empty
from typing import Any

from filelock import FileLock
from kombu.transport import virtual
from kombu.utils import json

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS message (
    -- Never reused, or a slow consumer could delete a newer message than the one it read.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    queue TEXT NOT NULL,
    payload TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS message_queue ON message (queue);
"""


class Channel(virtual.Channel):
    """Takes the transport options `path` and `timeout`, the seconds to wait for a locked file."""

    from_transport_options = (*virtual.Channel.from_transport_options, "path", "timeout")
    path: str
    timeout: float = 2

    def __init__(self, connection: "Transport", **kwargs: Any) -> None:
        super().__init__(connection, **kwargs)
        # Celery's pool lends a channel to one thread at a time, but not always the same one.
        self.db = sqlite3.connect(
            self.path, self.timeout, isolation_level=None, check_same_thread=False
        )
        # Switching a new file to WAL fails, instead of waiting, if another process is doing so.
        with FileLock(f"{self.path}.lock"):
            self.db.executescript(SCHEMA)

    def _put(self, queue: str, message: dict[str, Any], **kwargs: Any) -> None:
        self.db.execute(
            "INSERT INTO message (queue, payload) VALUES (?, ?)", (queue, json.dumps(message))
        )

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        oldest = "SELECT id, payload FROM message WHERE queue = ? ORDER BY id LIMIT 1"
        try:
            # Several consumers may read a row. It belongs to the one whose DELETE removes it.
            while row := self.db.execute(oldest, (queue,)).fetchone():
                if self.db.execute("DELETE FROM message WHERE id = ?", (row[0],)).rowcount:
                    return json.loads(row[1])
        except sqlite3.OperationalError as error:
            # A locked file only delays the message until a later poll.
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
        raise Empty

    def _size(self, queue: str) -> int:
        count = self.db.execute("SELECT count(*) FROM message WHERE queue = ?", (queue,))
        return int(count.fetchone()[0])

    def _purge(self, queue: str) -> int:
        return self.db.execute("DELETE FROM message WHERE queue = ?", (queue,)).rowcount

    def close(self) -> None:
        try:
            super().close()  # Puts unacknowledged messages back.
        finally:
            self.db.close()


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "sqlite"
    polling_interval = 0.05
    # Celery reconnects after these, where anything else would end the worker.
    connection_errors = (*virtual.Transport.connection_errors, sqlite3.OperationalError)
