"""The migrations: old data opens whole, in tables like those that a new database gets at once."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.server import DATABASE, Server

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.sqlite3.gz"))
ON_POSTGRESQL = "DATABASE_URL" in os.environ

# These run in `manage.py shell`, on the server's database.
DESCRIBE = """
import json
from django.db import connection
look, cursor = connection.introspection, connection.cursor()
print(json.dumps({
    table: [
        sorted((c.name, c.type_code, c.null_ok) for c in look.get_table_description(cursor, table)),
        sorted(
            str([c["columns"], c["unique"], c["check"], c["foreign_key"]])
            for c in look.get_constraints(cursor, table).values()
        ),
    ]
    for table in look.table_names()
}))
"""
PLAY_ON = """
from campaigns.core.models import Event, Seat
from factions.briefing.models import Draft
from tests.standing.crawler import command_of, crawl
from tests.table import occupy
assert all(event.fact for event in Event.objects.all())
for gm in Seat.objects.filter(role="gm"):
    assert all(row.item for draft in Draft.visible_to(gm) for row in draft.items.all())
    player = occupy(Seat.objects.filter(room=gm.room, role="player").first())
    for seat in gm, player:
        assert len(dict(crawl(seat, lambda url: not command_of(url) and "/panel/" not in url))) > 3
"""


def tables(server):
    return json.loads(server.manage("shell", "-v0", "-c", DESCRIBE))


def new_tables(folder):
    with closing(Server(folder / "new")) as server:
        server.run("link")
        return tables(server)


def row_counts(path):
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {n: database.execute(f'SELECT count(*) FROM "{n}"').fetchone()[0] for (n,) in names}


if ON_POSTGRESQL:

    def test_the_migrations_give_the_same_tables(server, tmp_path):
        server.manage("migrate", "--skip-checks")

        assert tables(server) == new_tables(tmp_path)

else:

    @pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
    def test_an_earlier_versions_samples_open_whole(server, tmp_path, release):
        server.data_folder.mkdir()
        database = server.data_folder / DATABASE
        database.write_bytes(gzip.decompress(release.read_bytes()))
        before = row_counts(database)

        server.run("link")

        after = row_counts(database)
        assert [name for name, rows in before.items() if after.get(name, 0) < rows] == []
        assert tables(server) == new_tables(tmp_path)
        server.manage("shell", "-v0", "-c", PLAY_ON)
