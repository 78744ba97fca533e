from campaigns.clocks.models import Clock
from campaigns.core.models import Role
from characters.party.models import Character
from characters.rolldown.advancement.models import Arc
from tests.factions.test_turns import FACTION
from tests.table import Table, client_for, fresh, new_user


def post(seat, path, **data):
    return client_for(seat.user).post(f"/admin/{path}", data)


def test_an_edit_is_logged_and_undoable_and_leaves_play_state_alone(table):
    clock = table.clock()

    post(table.gm, f"clocks/clock/{clock.pk}/change/", name="Siren", segments=8, filled=5)

    assert (fresh(clock).name, fresh(clock).segments, fresh(clock).filled) == ("Siren", 8, 0)
    assert table.lines(table.gm)[-1] == "changed Siren: name, segments, in the admin"
    table.undo()
    assert fresh(clock).name == "Alarm"


def test_an_edit_that_breaks_a_constraint_on_play_state_is_explained(table):
    clock = table.clock()
    table.do(table.gm, "clock_tick", clock=clock, by=5)

    response = post(table.gm, f"clocks/clock/{clock.pk}/change/", name="Alarm", segments=4)

    assert "cannot have more segments filled than it has" in response.text
    assert fresh(clock).segments == 6


def test_a_gm_adds_only_to_their_own_campaigns(table):
    elsewhere = Table("reforged")

    post(table.gm, "clocks/clock/add/", room=elsewhere.room.pk, name="Theirs", segments=4)
    post(table.gm, "clocks/clock/add/", room=table.room.pk, name="Mine", segments=4)

    assert [(clock.name, clock.room) for clock in Clock.objects.all()] == [("Mine", table.room)]


def test_choices_come_only_from_the_campaign_being_edited(table):
    second = Table("rolldown")
    second.set(second.gm, user=table.gm.user)
    with table.arranging():
        character = Character.objects.create(name="Robin")

    post(table.gm, f"party/character/{character.pk}/change/", name="Robin", player=second.sam.pk)
    assert fresh(character).player is None
    post(table.gm, f"party/character/{character.pk}/change/", name="Robin", player=table.sam.pk)
    assert fresh(character).player == table.sam


def test_an_inline_is_saved_in_the_same_submission(table):
    table.do(table.gm, "faction_add", **FACTION)
    arc = table.find(Arc)
    step = arc.steps.get()
    rows = {
        "TOTAL_FORMS": 1,
        "INITIAL_FORMS": 1,
        "0-id": step.pk,
        "0-arc": arc.pk,
        "0-text": "Flee",
    }

    inline = {f"steps-{name}": value for name, value in rows.items()}
    post(table.gm, f"advancement/arc/{arc.pk}/change/", title="Escape", **inline)

    assert (fresh(arc).title, fresh(step).text) == ("Escape", "Flee")


def test_a_co_gm_is_admitted_and_only_the_owner_edits_shared_content(table):
    helper = client_for(table.add("Helper", Role.CO_GM).user)
    owner = client_for(new_user(is_superuser=True))

    assert helper.get("/admin/clocks/clock/").status_code == 200
    assert helper.get("/admin/core/user/").status_code == 403
    assert owner.get("/admin/core/user/").status_code == 200
    assert owner.get("/admin/clocks/clock/").status_code == 403
