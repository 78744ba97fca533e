import pytest

from tests.table import fresh, refused


@pytest.mark.parametrize("segments", [1, 25, "six", 10**30])
def test_a_clock_has_2_to_24_segments(table, segments):
    with refused("from 2 to 24"):
        table.clock(segments=segments)


def test_a_clock_stops_at_both_ends_and_says_so(table):
    clock = table.clock(segments=2)
    with refused("already empty"):
        table.do(table.gm, "clock_tick", clock=clock, by=-1)

    table.do(table.gm, "clock_tick", clock=clock, by=5)

    assert table.lines(table.sam)[-1] == "filled Alarm: 0 → 2 of 2"
    with refused("already full"):
        table.do(table.gm, "clock_tick", clock=clock, by=1)


def test_a_player_ticks_only_a_clock_that_they_own(table):
    clock = table.do(table.sam, "clock_add", name="Study", segments=4, shown="public")

    table.do(table.sam, "clock_tick", clock=clock, by=1)
    with refused("Only the GM, or its owner"):
        table.do(table.kit, "clock_tick", clock=clock, by=1)

    assert fresh(clock).filled == 1


def test_a_players_secret_clock_is_for_them_and_the_gm(table):
    table.clock("Addiction", shown="secret", owner=table.sam)

    seats = (table.gm, table.sam, table.kit)
    assert ["Addiction" in table.read(seat) for seat in seats] == [True, True, False]


def test_revealing_a_clock_under_a_new_name_keeps_the_old_name_secret(table):
    clock = table.clock("The duke is the killer", shown="secret")

    table.amend("clock_edit", "clock", clock, name="Suspicion", shown="public")

    assert "Suspicion" in table.read(table.sam)
    assert "duke" not in table.read(table.sam)
