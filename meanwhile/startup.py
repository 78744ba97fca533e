"""What comes before every command: a data folder, Django, and an up-to-date database."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

import dj_database_url
import django
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from meanwhile import datafolder

MIGRATION_LOCK = int.from_bytes(b"meanwhil")  # PostgreSQL names a lock with eight bytes.


def require_data_folder() -> Path:
    try:
        folder = datafolder.locate()
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        sys.exit(
            f"Cannot write to the data folder {datafolder.path()}: {error.strerror}. "
            "Set MEANWHILE_DATA to choose another."
        )
    return folder


def migrate() -> None:
    """Set Django up and migrate, taking turns with any process that starts beside this one."""
    folder = require_data_folder()
    try:
        django.setup()
    except (dj_database_url.ParseError, dj_database_url.UnknownSchemeError):
        sys.exit("DATABASE_URL should look like postgres://user:password@host:5432/name.")
    on_postgresql = connection.vendor == "postgresql"
    try:
        with _advisory_lock() if on_postgresql else FileLock(folder / "migrate.lock"):
            if not connection.introspection.table_names():
                _create_tables()
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        _exit_for_database(error)


def _create_tables() -> None:
    """Make an empty database's tables as they are today, and note every migration as applied.

    Replaying them takes many times as long, since Django rebuilds every model of a room at each
    step. So a migration may convert rows, but must not be the only source of any.
    """
    applied: Any = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        for model in (applied, *apps.get_models()):
            editor.create_model(model)
        names = MigrationLoader(None).disk_migrations
        applied.objects.bulk_create(applied(app=app, name=name) for app, name in names)


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Lock in PostgreSQL itself, because its clients need not share a data folder."""
    import psycopg  # Slow to import, and a laptop never needs it.

    # Not through Django's pool, which retries for half a minute and then hides the reason.
    try:
        holder = psycopg.connect(**{"connect_timeout": 5, **connection.get_connection_params()})
    except (psycopg.Error, ImproperlyConfigured) as error:
        _exit_for_database(error)
    with holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def _exit_for_database(error: Exception) -> NoReturn:
    reason = str(error).partition("\n")[0]
    name = connection.settings_dict["NAME"] or "in DATABASE_URL"
    sys.exit(f"Cannot use the database {name}: {reason}")
