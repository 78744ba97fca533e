"""A campaign to test with: a GM, the players Sam and Kit, and nothing else."""

import secrets
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.test.client import ClientHandler
from django.urls import reverse

from campaigns.core import jobs
from campaigns.core.context import acting
from campaigns.core.models import Event, Job, Role, Seat, Tracked, User
from campaigns.core.runner import Rejected
from meanwhile.demo.stage import Stage

_HANDLER = ClientHandler(enforce_csrf_checks=False)  # Shared, so that middleware is set up once.


def new_user(**fields):
    return User.objects.create_user(f"user-{secrets.token_hex(4)}", **fields)


def client_for(user):
    client = Client()
    client.handler = _HANDLER
    client.force_login(user)
    return client


def occupy(seat):
    with acting(Seat.world(seat.room), "test"):
        seat.user = new_user()
        seat.save()
    return seat


def refused(message):
    return pytest.raises(Rejected, match=message)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def state():
    """Every tracked row and every job, as the database holds them. Raw, to be quick."""
    tables = [m._meta.db_table for m in apps.get_models() if issubclass(m, (Tracked, Job))]
    rows = {}
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
            rows[table] = cursor.fetchall()
    return rows


class Table(Stage):
    def __init__(self, game, name="Test campaign"):
        super().__init__(Stage.found(new_user(), game, name, "").gm)
        self.room = self.gm.room
        self.sam, self.kit = self.add("Sam"), self.add("Kit")

    def add(self, name, role=Role.PLAYER):
        with self.arranging():
            seat = Seat.objects.create(room=self.room, name=name, role=role, user=new_user())
        self.players += [seat] * (role == Role.PLAYER)
        return seat

    @contextmanager
    def arranging(self):
        """Set rows up directly, without going through the rules."""
        with acting(self.gm, "test") as ctx:
            yield ctx

    def set(self, row, **values):
        with self.arranging():
            row = fresh(row)
            for name, value in values.items():
                setattr(row, name, value)
            row.save()

    def lines(self, seat):
        """The seat's log, oldest first."""
        events = Event.visible_to(seat).exclude(category="").order_by("sequence")
        return [event.fact.sentence() for event in events]

    def last_event(self):
        return Event.objects.filter(room=self.room).exclude(category="").latest("sequence")

    def undo(self, seat=None, event=None):
        self.do(seat or self.gm, "event_undo", event=event or self.last_event())

    def work(self):
        """Be the worker."""
        for job in jobs.due().filter(room=self.room):
            jobs.perform(job.pk)

    def url(self, route="table", *args):
        return reverse(route, args=[self.room.key, *args])

    def read(self, seat, route="table", *args, **query):
        response = client_for(seat.user).get(self.url(route, *args), query)
        assert response.status_code == 200
        return response.text

    def clock(self, name="Alarm", segments=6, shown="public", **more):
        return self.do(self.gm, "clock_add", name=name, segments=segments, shown=shown, **more)
