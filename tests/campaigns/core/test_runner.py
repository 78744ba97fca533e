from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from campaigns.clocks.facts import ClockTicked
from campaigns.clocks.models import Clock
from campaigns.core import context
from campaigns.core.facts import Fact
from campaigns.core.models import Role
from campaigns.core.refusal import Refused
from campaigns.core.runner import Rejected, run
from campaigns.core.visibility import EVERYONE
from tests.table import Table, client_for, fresh, refused


def test_the_same_token_with_other_data_is_a_new_submission(table):
    clock = table.clock()

    for by in (1, 1, 2):
        run("clock_tick", table.gm, {"clock": clock.key, "by": by}, token="tap")

    assert fresh(clock).filled == 3


def test_a_subscriber_that_refuses_takes_the_whole_command_back(table, monkeypatch):
    def object_to_it(ctx, fact):
        raise Refused("Not today.")

    clock = table.clock()

    monkeypatch.setitem(context._subscribers, ClockTicked, [(None, object_to_it)])
    lines = table.lines(table.gm)

    with refused("Not today"):
        table.do(table.gm, "clock_tick", clock=clock, by=1)

    assert (fresh(clock).filled, table.lines(table.gm)) == (0, lines)


def test_a_seat_that_lost_its_role_after_the_page_loaded_is_turned_away(table):
    helper = table.add("Helper", Role.CO_GM)
    table.set(helper, role=Role.PLAYER)

    with pytest.raises(PermissionDenied):
        table.do(helper, "night_start")


def test_nobody_can_run_a_workers_command(table):
    with pytest.raises(PermissionDenied):
        table.do(table.gm, "draft_make", title="Mine")


def test_play_state_cannot_be_saved_outside_a_command(table):
    with pytest.raises(RuntimeError, match="only be saved by a command"):
        table.clock().save()


@pytest.mark.parametrize(
    "write", [lambda rows: rows.update(filled=1), lambda rows: rows[0].delete()]
)
def test_a_command_cannot_write_behind_undos_back(table, write):
    table.clock()

    with pytest.raises(RuntimeError, match="Undo cannot see"), table.arranging():
        write(Clock.objects.all())


def test_a_command_cannot_write_in_another_room(table):
    elsewhere = Table("reforged").clock()

    with pytest.raises(RuntimeError, match="room that it has locked"), table.arranging():
        elsewhere.save()


def test_two_facts_cannot_share_the_name_that_they_are_stored_under():
    with pytest.raises(TypeError, match="Two facts are called Said"):

        class Said(Fact):
            pass


def test_a_rejected_form_comes_back_with_what_was_typed(table):
    response = client_for(table.gm.user).post(
        table.url("command", "clock_add"),
        {"name": "A long name", "segments": 25, "shown": "public"},
    )

    assert response.status_code == 422
    assert "Choose a whole number from 2 to 24." in response.text
    assert 'value="A long name"' in response.text


def test_an_edit_form_left_open_does_not_put_back_an_old_value(table):
    clock = table.clock()
    as_opened = {"name": "Alarm", "filled": 0, "segments": 6, "shown": "public"}
    table.do(table.gm, "clock_tick", clock=clock, by=2)

    sent = as_opened | {f"initial-{name}": value for name, value in as_opened.items()}
    table.do(table.gm, "clock_edit", clock=clock, **sent | {"name": "Siren"})

    assert (fresh(clock).name, fresh(clock).filled) == ("Siren", 2)


@pytest.mark.django_db(transaction=True)
def test_commands_at_the_same_moment_take_turns():
    table = Table("rolldown")
    clock = table.clock(segments=5)

    def tick(tap):
        try:
            return not run(
                "clock_tick", table.gm, {"clock": clock.key, "by": 1}, token=tap
            ).repeated
        except Rejected:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        counted = sum(pool.map(tick, ["same"] * 6))
        assert (counted, fresh(clock).filled) == (1, 1)
        counted = sum(pool.map(tick, "abcdefgh"))
        assert (counted, fresh(clock).filled) == (4, 5)


@pytest.fixture
def strict_clocks(monkeypatch):
    """A rule that forbids every tick."""

    def forbid(ctx, fact):
        with ctx.overridable(EVERYONE):
            raise Refused("Time stands still.")

    monkeypatch.setitem(context._subscribers, ClockTicked, [(None, forbid)])


@pytest.mark.usefixtures("strict_clocks")
def test_only_a_gm_is_offered_an_override_and_the_log_says_that_it_was_taken(table):
    clock = table.clock(owner=table.sam)

    def tick(seat, **more):
        data = {"clock": clock.key, "by": 1, **more}
        url = table.url("command", "clock_tick")
        return client_for(seat.user).post(url, data, HTTP_HX_REQUEST="true")

    assert "Do it anyway" in tick(table.gm).text
    assert tick(table.sam, override="on").text.strip().endswith("Time stands still.</p>")
    assert fresh(clock).filled == 0

    tick(table.gm, override="on")
    assert fresh(clock).filled == 1
    assert table.lines(table.sam)[-1] == "overrode a rule: Time stands still."
