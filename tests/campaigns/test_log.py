"""Rolls and chat, and who reads them."""

import pytest
from bs4 import BeautifulSoup

from campaigns.log.panels import PAGE_SIZE
from campaigns.rolls.models import SavedRoll
from tests.table import refused


def log(table, seat, **query):
    return BeautifulSoup(table.read(seat, "panel", "log", **query), "html.parser")


def totals(table, seat):
    return [total.text.split()[1] for total in log(table, seat).select(".total")]


@pytest.mark.parametrize(
    ("command", "text", "faces", "total"),
    [
        ("dice_roll", "2D6 + 3", (4, 5), "12"),
        ("dice_roll", "3d6!", (6, 2, 1, 3), "12"),
        ("dice_roll", "4dF", (-1, 0, 1, 1), "1"),
        ("dice_roll", "100d6", (2,) * 100, "200"),
        ("chat_say", "/r 4d6kh3 strength", (1, 4, 5, 6), "15"),
    ],
)
def test_everyone_sees_a_roll(table, command, text, faces, total):
    table.do(table.sam, command, text=text, faces=faces)

    assert totals(table, table.kit) == [total]


@pytest.mark.parametrize("text", ["1001d6", "d1!", "4d6r1", ""])
def test_a_roll_that_cannot_be_read_is_refused_and_not_logged(table, text):
    with refused(r"\w"):
        table.do(table.sam, "dice_roll", text=text)

    assert totals(table, table.gm) == []


@pytest.mark.parametrize(
    ("to", "readers"), [("gm", ["GM", "Sam"]), ("blind", ["GM"]), ("kit", ["Sam", "Kit"])]
)
def test_a_private_roll_reaches_only_its_readers(table, to, readers):
    table.do(table.sam, "dice_roll", text="d100", faces=[73], to=table.kit if to == "kit" else to)

    assert [seat.name for seat in (table.gm, *table.players) if totals(table, seat)] == readers


def test_a_blind_roller_learns_only_that_they_rolled(table):
    table.do(table.sam, "dice_roll", text="d20", to="blind")

    assert table.lines(table.sam)[-1] == "rolled 1d20 blind. Only the GM sees the dice."


def test_a_whisper_between_players_is_not_for_the_gm(table):
    table.do(table.sam, "chat_say", text="Run for it", to=table.kit)

    assert "Run for it" in table.read(table.kit)
    assert "Run for it" not in table.read(table.gm)


def test_a_whisper_to_someone_who_has_left_is_not_said_aloud(table):
    table.do(table.gm, "seat_remove", member=table.kit)

    with refused("has left the table"):
        table.do(table.sam, "chat_say", text="Run for it", to=table.kit)


def test_text_stays_text(table):
    text = "<img src=x onerror=alert(1)> {{ seat.key }} &amp;"
    table.do(table.sam, "chat_say", text=text)

    assert log(table, table.kit).select_one(".said").text == text


def test_history_is_paged_without_gaps_and_filtered(table):
    for number in range(PAGE_SIZE + 5):
        table.do(table.sam, "chat_say", text=str(number))
        table.do(table.gm, "dice_roll", text="d6", to="gm")

    first = log(table, table.kit, show="chat")
    before = first.find("a", string="Earlier")["href"].split("before=")[1]
    second = log(table, table.kit, show="chat", before=before)

    said = [line.text for page in (first, second) for line in page.select(".said")]
    assert said == [str(number) for number in reversed(range(PAGE_SIZE + 5))]
    assert not second.find("a", string="Earlier")
    assert not log(table, table.gm, show="rolls").select(".said")


def test_a_saved_roll_is_a_button_for_its_owner_alone(table):
    table.do(table.sam, "roll_save", name="Bow #2 +1", notation="2D6+3")
    button = BeautifulSoup(table.read(table.sam), "html.parser").find("button", string="Bow #2 +1")

    table.do(table.sam, "dice_roll", text="half a thought", preset=button["value"], faces=(1, 2))

    assert totals(table, table.gm) == ["6"]
    assert not SavedRoll.visible_to(table.gm).exists()
