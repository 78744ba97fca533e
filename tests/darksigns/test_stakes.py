import pytest
from django.core.exceptions import PermissionDenied

from campaigns.core import outcomes
from campaigns.core.context import acting
from campaigns.core.models import Seat
from darksigns.matches.facts import MatchEnded
from darksigns.matches.models import Chair
from darksigns.stakes.models import Stake
from factions.holdings.models import Holding
from factions.ledger.models import Entry
from meanwhile.demo import rolldown
from tests.table import Table, client_for, fresh, new_user, occupy, refused

from .matches import Sitting


def stake(stage, sitting, result="win", **more):
    terms = {"match": sitting.match, "result": result, "words": "The toll is paid"}
    return stage.do(stage.gm, "stake_set", **terms, **more)


def deal(sitting, dealer):
    stakes = sitting.match.stakes.filter(archived=False)
    sitting.do(dealer, "match_deal", terms=" ".join(each.key for each in stakes))


def win_at_once(sitting, person):
    Chair.objects.filter(seat=sitting.seat(person)).update(won=True)
    with acting(Seat.world(person.room), "test") as ctx:
        ctx.announce(MatchEnded(sitting.match.key, [person.name]), person.readers)


def test_a_stake_follows_the_result_keeps_its_secret_and_is_applied_once(table):
    """Also run on PostgreSQL, since a match and its campaign are locked together."""
    clock = table.clock("The drowned bell", shown="secret")
    sitting = Sitting.start(table, table.sam, invite=True)
    for result in ("win", "lose"):
        stake(table, sitting, result, backer=table.sam, effect="clock_tick", clock=clock, by=2)
    for url in (sitting.match.path, table.url()):
        page = client_for(table.sam.user).get(url).text
        assert "If Sam wins: The toll is paid" in page
        assert "drowned" not in page
    deal(sitting, table.sam)

    won = sitting.finish().chair_of(table.sam.user_id).won

    owed, lapsed = (Stake.objects.get(state=state) for state in ("owed", "lapsed"))
    assert (owed.on_win, fresh(clock).filled) == (won, 0)
    assert "The drowned bell: +2" in table.read(table.gm)
    with pytest.raises(PermissionDenied):
        table.do(table.sam, "stake_apply", stake=owed)
    table.do(table.gm, "stake_apply", stake=owed)
    assert fresh(clock).filled == 2
    for spent in (owed, lapsed):
        with refused("no longer on the table"):
            table.do(table.gm, "stake_apply", stake=spent)
    table.undo()
    assert (fresh(clock).filled, fresh(owed).state) == (0, "owed")

    table.do(table.gm, "clock_remove", clock=clock)
    with refused("“Tick a clock” can no longer be done"):
        table.do(table.gm, "stake_apply", stake=owed)


@pytest.mark.once
def test_a_stake_is_agreed_before_the_deal_by_people_who_are_there(table):
    sitting = Sitting.start(table, table.sam, invite=True)
    kits = stake(table, sitting, backer=table.kit)
    with refused("The stakes have just changed"):
        sitting.do(table.sam, "match_deal")
    with refused("A stake hangs on Kit, who has not taken a chair"):
        deal(sitting, table.sam)
    with refused("not in this campaign"):
        stake(Table("rolldown"), sitting)
    with refused("Select a valid choice"):
        stake(table, sitting, effect="seat_remove", member=table.kit)
    sitting.join(table.kit)
    deal(sitting, table.sam)
    with refused("agreed before the deal"):
        stake(table, sitting)
    with refused("agreed before the deal"):
        table.do(table.gm, "stake_withdraw", stake=kits)


@pytest.mark.once
def test_a_stake_writes_and_clears_ledger_entries(reforged):
    table = reforged
    old = table.do(table.gm, "entry_add", kind="omen", text="Old news")
    sitting = Sitting.start(table, table.sam, invite=True)
    stakes = [
        stake(table, sitting, effect="entry_add", kind="omen", text="New debts"),
        stake(table, sitting, effect="entry_close", entry=old),
    ]
    deal(sitting, table.sam)
    win_at_once(sitting, table.sam)
    for each in stakes:
        table.do(table.gm, "stake_apply", stake=each)
    assert [entry.text for entry in Entry.visible_to(table.gm)] == ["New debts"]
    assert "resource_step" not in [each.command for each in outcomes.open_to(table.gm)]


@pytest.mark.once
def test_a_stake_steps_a_factions_resource(db):
    stage = rolldown.build(new_user())
    player, holding = occupy(stage.players[0]), Holding.visible_to(stage.gm).first()
    sitting = Sitting.start(stage, player, invite=True)
    agreed = stake(stage, sitting, effect="resource_step", holding=holding, by=-1)
    deal(sitting, player)
    win_at_once(sitting, player)
    stage.do(stage.gm, "stake_apply", stake=agreed)
    assert fresh(holding).pool.source.dice != holding.pool.source.dice
