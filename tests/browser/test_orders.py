"""From orders to a revealed portent, within the tap budgets."""

import pytest
from playwright.sync_api import expect

from factions.founding.building import establish
from factions.founding.shipped.samples import BOOK, NORTHERN_EMPIRE, PARTIAL, SAMPLES
from factions.leaders.appointing import appoint
from tests.characters.rolldown.travellers import traveller

from .hands import at_most, faults, lines, opened, send, tap

pytestmark = pytest.mark.once

ORDERS = {
    "The Iron Hawks": "Arc",
    "The Velvet Guild": "Attack",
    "The Kingdom of Aldrath": "Arc",
    "The City Watch": "Attack",
    "The City Militia": "Recruit",
    "The Northern Empire": "Arc",
}


def six_factions(table):
    """The samples, with Sam's character among the leaders of the Iron Hawks."""
    hero, library = traveller(table, table.sam), {plan.name: plan for plan in SAMPLES}
    with table.arranging() as ctx:
        hawks, *_ = [
            establish(ctx, plan, library.get) for plan in (*BOOK, *PARTIAL, NORTHERN_EMPIRE)
        ]
        appoint(ctx, hawks, hero)
    table.do(table.gm, "night_start")


def test_six_factions_are_given_orders_and_a_portent_reaches_the_players(live_table, sit):
    """FAC-4, FAC-6."""
    table = live_table("rolldown")
    six_factions(table)
    gm, sam = sit(table.gm, "laptop"), sit(table.sam)

    with at_most(6, gm):
        for faction, order in ORDERS.items():
            taps = gm.get_by_role("group", name=f"Next turn for {faction}")
            tap(gm, order, taps)
            expect(taps.get_by_role("button", pressed=True)).to_have_text(order)

    tap(sam, "World")
    sam.get_by_text("Other orders").click()
    tap(sam, "Recruit…")
    opened(sam).get_by_label("What it is called").fill("Lantern boys")
    opened(sam).get_by_label("Hero").check()
    assert faults(sam) == []
    send(sam, "Give the order")
    expect(gm.locator(".order-list").first).to_contain_text("Recruit Lantern boys")

    tap(gm, "End the night")
    send(gm, "End the night")
    with at_most(2, gm):
        tap(gm, "Read the briefing")
        expect(gm.locator(".draft > ul > .draft-item")).to_have_count(5)
        tap(gm, "Accept all")
        expect(gm.get_by_role("button", name="Undo the turn")).to_be_visible()
    assert faults(gm) == []
    expect(sam.locator(".order-report").last).to_contain_text("Recruit Lantern boys: Hero")

    portent = gm.locator(".portent").first.inner_text()
    assert portent not in sam.content()
    with at_most(1, gm):
        tap(gm, "Reveal the portent")
    tap(sam, "Table")
    expect(lines(sam).first).to_contain_text(portent)
    assert "Aldrath" in gm.content()
    assert "Northern Empire" not in sam.content()
