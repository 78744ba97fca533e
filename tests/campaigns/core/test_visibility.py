from itertools import combinations

from campaigns.clocks.models import Clock
from campaigns.core.live.hub import UNSEATED, Hub, Ticket
from campaigns.core.models import Role, Seat
from campaigns.core.visibility import EVERYONE, GM, Audience
from campaigns.rolls.facts import DiceRolled
from tests.table import client_for, fresh


def test_the_database_filter_agrees_with_the_plain_one_for_every_audience(table):
    parts = [EVERYONE, GM, Audience.of(table.sam), Audience.of(table.kit)]
    with table.arranging():
        for a, b in [*zip(parts, parts, strict=True), *combinations(parts, 2)]:
            Clock.objects.create(name="Any", segments=4, audience=a | b)
    watched = fresh(table.sam)
    watched.watcher = table.gm

    for seat, expected in ((table.gm, 7), (table.sam, 7), (watched, 5)):
        plain = [clock for clock in Clock.objects.all() if seat.viewer.sees(clock.audience)]
        assert list(Clock.visible_to(seat)) == plain
        assert len(plain) == expected


def test_a_hidden_thing_answers_like_a_missing_one(table):
    client, secret = client_for(table.sam.user), table.clock(shown="secret")

    def answers(key):
        opened = client.get(table.url("command", "clock_edit"), {"clock": key})
        sent = client.post(
            table.url("command", "clock_tick"), {"clock": key, "by": 1}, HTTP_HX_REQUEST="true"
        )
        return opened.status_code, sent.status_code, sent.text

    assert answers(secret.key) == answers("nosuchclock0")
    assert answers(secret.key)[:2] == (404, 422)


def test_viewing_as_a_player_shows_neither_secrets_nor_that_players_whispers(table):
    table.clock("Public alarm")
    table.clock("Hidden doom", shown="secret")
    table.do(table.kit, "chat_say", text="Do not tell the GM", to=table.sam)
    client = client_for(table.gm.user)

    page = client.post(table.url("view-as"), {"seat": table.sam.key}, follow=True).text
    said = client.post(table.url("command", "chat_say"), {"text": "It is I, Sam"})
    back = client.post(table.url("view-as"), follow=True).text

    assert "Public alarm" in page
    assert "Hidden doom" not in page
    assert "Do not tell the GM" not in page
    assert "only viewing the table as Sam" in said.text
    assert "Hidden doom" in back


def listen(hub, seat):
    heard = []
    hub.join(Ticket.of(seat, fresh(seat.room).sequence), heard.append)
    return heard


def test_a_stream_hears_nothing_at_all_of_a_secret_change(table):
    hub = Hub()
    gm, sam = listen(hub, table.gm), listen(hub, table.sam)

    table.clock(shown="secret")
    hub.deliver()
    table.do(table.kit, "chat_say", text="Hello")
    hub.deliver()

    assert gm == [{"clocks", "log"}, {"log"}]
    assert sam == [{"log"}]


def test_a_stream_ends_when_its_seat_goes_or_changes_role(table):
    hub, helper = Hub(), table.add("Helper", Role.CO_GM)
    sam, kit, demoted = (listen(hub, seat) for seat in (table.sam, table.kit, helper))

    table.do(table.gm, "seat_remove", member=table.sam)
    table.amend("seat_edit", "member", helper, role=Role.PLAYER)
    hub.deliver()

    assert sam == demoted == [{UNSEATED}]
    assert Seat.topic in kit[0]


def test_a_streams_ticket_never_reaches_the_browser_under_a_plain_server(table):
    response = client_for(table.sam.user).get(table.url("live"))

    assert response.status_code == 204
    assert "meanwhile-ticket" not in response.headers


def test_the_answer_to_a_blind_roll_names_no_topic_that_only_the_gm_heard(table, monkeypatch):
    monkeypatch.setattr(DiceRolled, "topics", ("for-the-gm",))
    data = {"text": "d20", "to": "blind"}

    answer = client_for(table.sam.user).post(
        table.url("command", "dice_roll"), data, HTTP_HX_REQUEST="true"
    )

    assert answer["Meanwhile-Topics"] == "log"
