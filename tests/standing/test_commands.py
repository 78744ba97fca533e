"""Every command that a person can send is found on a screen, sent twice, and undone.

The screens are searched as the sample campaigns are played out: before the first use of each
command, and at the end. So a command that only shows at some moment needs that moment in a sample.
"""

import html
from contextlib import contextmanager

import pytest
from django.db import transaction

from campaigns.core import permissions
from campaigns.core.models import Event, Seat, Submission
from campaigns.core.runner import COMMANDS, run
from meanwhile.demo.samples import add_samples
from meanwhile.demo.stage import Stage
from tests.table import Table, client_for, new_user, occupy, state

from .crawler import offers


def event_count(room):
    return Event.objects.filter(room=room).count()


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def passes(offer, secrets, outsider):
    """Check one offer, leaving no trace. False if the command refused it."""
    room, spec = offer.seat.room, COMMANDS[offer.command]
    with rolled_back():
        before, events_before = state(), event_count(room)
        assert outsider.post(offer.url, offer.data).status_code == 404
        response = offer.send()
        told = html.unescape(f"{response.headers}{response.text}")
        assert offer.seat.is_gm or not [secret for secret in secrets if secret in told]
        if response.status_code == 422:
            assert state() == before, f"{spec.name} refused, and changed something"
            return False
        assert response.status_code in (200, 204), f"{spec.name}: {response.status_code}"
        after, events = state(), event_count(room)
        assert events > events_before, f"{spec.name} told no screen of what it did"
        submission = Submission.objects.filter(room=room).latest("pk")

        assert offer.send().status_code == 204
        assert (state(), event_count(room)) == (after, events), f"{spec.name} counted twice"

        if spec.undoable:
            assert after != before, f"{spec.name} changed nothing, so its undo is untested"
            # A command that is private to a player is theirs alone to undo.
            event = Event.visible_to(offer.seat).filter(submission=submission).first()
            run("event_undo", offer.seat, {"event": event.key})
            assert state() == before, f"undoing {spec.name} left something behind"
    return True


@pytest.mark.once
def test_every_command_is_on_a_screen_counts_once_and_undoes_cleanly(db, monkeypatch):
    untested = {name for name, spec in COMMANDS.items() if spec.permission is not permissions.world}
    outsider = client_for(Table("reforged").gm.user)
    seat, do = Stage.seat, Stage.do

    def explore(stage, sender):
        for offer in list(offers(sender, untested)):
            if offer.command in untested and passes(offer, stage.secrets, outsider):
                untested.remove(offer.command)

    def explore_then_do(stage, sender, command, /, **data):
        if command in untested:
            explore(stage, sender)
        return do(stage, sender, command, **data)

    monkeypatch.setattr(Stage, "seat", lambda stage, name: occupy(seat(stage, name)))
    monkeypatch.setattr(Stage, "do", explore_then_do)
    for stage in add_samples(new_user()):
        claim = {"user": new_user().pk, "member": stage.players[0].key}
        run("seat_claim", Seat.world(stage.gm.room), claim)
        for sender in (*stage.players, stage.gm):
            explore(stage, sender)

    assert not untested, "No screen of the sample campaigns ever offers these commands."
