"""Axe and an overflow check on every screen that the navigation leads to, and on each dialog."""

import pytest

from campaigns.seating import links
from meanwhile.demo.stage import Stage

from .hands import faults, opened, tap

pytestmark = pytest.mark.once

LOOKS = [pytest.param("laptop", "light", marks=pytest.mark.thorough), ("phone", "dark")]


def addresses(page, selector):
    return page.locator(selector).evaluate_all("links => links.map(link => link.href)")


@pytest.mark.parametrize("game", [pytest.param("reforged", marks=pytest.mark.thorough), "rolldown"])
def test_a_campaigns_screens(sit, samples, game):
    found = []
    gm = sit(samples[game]["gm"], "laptop", color_scheme="light")
    for url in addresses(gm, ".masthead nav a"):
        gm.goto(url)
        found += faults(gm)
    first, second = (sit(seat, color_scheme="dark") for seat in samples[game]["players"][:2])
    found += faults(second)  # Only what waits on the table differs between players.
    for url in addresses(first, ".tabs a"):
        first.goto(url)
        found += faults(first)
    gm.emulate_media(color_scheme="dark")
    gm.goto(addresses(gm, ".masthead nav a")[0])

    assert found + faults(gm) == []


@pytest.mark.thorough
@pytest.mark.parametrize("game", ["reforged", "rolldown"])
def test_the_tables_dialogs(sit, samples, game):
    gm, found = sit(samples[game]["gm"], "laptop", color_scheme="dark"), []
    forms = {url.split("?")[0]: url for url in addresses(gm, "main [aria-haspopup=dialog]")}
    for url in forms.values():
        gm.locator(f'[href="/{url.split("/", 3)[3]}"]').first.dispatch_event("click")
        opened(gm)
        found += faults(gm, "#dialog")
        tap(gm, "Close")

    assert found == []


@pytest.mark.parametrize(("screen", "scheme"), LOOKS)
def test_the_screens_outside_a_campaign(server, device, screen, scheme):
    page, found = device(screen, color_scheme=scheme), []
    for path in ("/", "/sign-in/", "/nowhere/", links.owner_link()):
        page.goto(server.url + path)
        found += faults(page)
    tap(page, "Continue")
    page.goto(server.url + links.seat_link(Stage.found(links.owner(), "reforged", "Nights", "").gm))
    tap(page, "Take the seat")
    page.wait_for_selector(".table")
    page.goto(page.url + "invite/")
    invite = page.get_by_label("Link", exact=True).input_value()
    for path in ("/", "/new/", "/account/"):
        page.goto(server.url + path)
        found += faults(page)
    page.context.clear_cookies()
    page.goto(invite)

    assert found + faults(page) == []
