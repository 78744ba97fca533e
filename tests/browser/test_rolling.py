"""A roll from a sheet in each game, on a phone, within its tap budget."""

import pytest
from playwright.sync_api import expect

from .hands import at_most, lines, opened, send, tap

pytestmark = pytest.mark.once


def test_an_action_is_pushed_through_paid_for_and_followed_by_another(sit, samples):
    """ACT-6, ACT-7"""
    phone = sit(samples["reforged"]["players"][0])

    with at_most(2, phone):
        tap(phone, "Push Through")
        tap(phone, "Pay 1 Warmth")
        expect(lines(phone).first).to_contain_text("pay 1 Warmth")
    with at_most(2, phone):
        tap(phone, "Night coroner")
        send(phone, "Roll")

    expect(lines(phone).first).to_contain_text("rolled Night coroner")
    expect(phone.locator(".tray").first).to_be_in_viewport(ratio=1)


def test_a_check_is_regrouped_repeated_paced_and_ruled_on(sit, samples):
    """DICE-1, DICE-2, DICE-3, DICE-5, DICE-9"""
    phone = sit(samples["rolldown"]["players"][1])
    card, ready = phone.locator("#panel-checks .calling"), phone.locator("#act")

    tap(phone, "Best momentum")
    expect(card).to_contain_text("Success: 1 group")
    tap(phone, "Regroup")
    board = opened(phone)
    tap(phone, "d8: 8, Might")
    tap(phone, "d6: 1, Bell rope")
    tap(phone, "Move to Group 2")
    expect(board.locator("#preview")).to_contain_text("Success: 2 groups")
    for die in ("d8: 5, Might", "d6: 4, Bell rope"):
        board.get_by_role("button", name=die).focus()
        phone.keyboard.press("ArrowDown")
        phone.keyboard.press("ArrowDown")
    send(phone, "Keep this grouping")
    expect(card).to_contain_text("Success: 3 groups")
    tap(phone, "Apply")
    expect(phone.locator(".log")).to_contain_text("Bell rope 2d6 → 2d4")

    with at_most(2, phone):
        tap(phone, "Again")
        expect(card.locator(".legend")).to_contain_text("Bell rope 2d4")
        expect(card).to_be_in_viewport(ratio=1)
        tap(phone, "Apply")
        expect(ready).to_be_visible()

    gm = sit(samples["rolldown"]["gm"], "laptop")
    tap(phone, "Check for Brother Osk")
    for source in ("Grit", "No skill", "No item", "No relationship"):
        opened(phone).get_by_role("radio", name=source).check()
    for buff in opened(phone).get_by_role("checkbox").all():
        buff.uncheck()
    expect(opened(phone).locator(".effort:visible")).to_have_count(1)
    opened(phone).get_by_role("radio", name="Pace 1").check()
    expect(phone.locator("#preview")).to_contain_text("Grit 0% (was")
    phone.get_by_text("I rolled real dice").click()
    phone.get_by_label("What the dice showed").fill("6")
    send(phone, "Roll")
    expect(card).to_contain_text("Failure")
    tap(gm, "Change the ruling on Brother Osk")
    opened(gm).get_by_label("Target").fill("5")
    send(gm, "Save")
    expect(card).to_contain_text("Success: 1 group")


def test_a_new_pool_of_four_sources_is_rolled_and_applied_in_seven_taps(sit, samples):
    """DICE-1"""
    phone = sit(samples["rolldown"]["players"][2])

    with at_most(7, phone):
        tap(phone, "Check for Pike")
        for source in ("Wits", "Boating", "Patched punt", "Grandmother Sedge"):
            opened(phone).get_by_role("radio", name=source).click()
        send(phone, "Roll")
        card = phone.locator("#panel-checks .calling")
        expect(card.locator(".legend > span")).to_have_count(4)
        expect(card).to_be_in_viewport(ratio=1)
        tap(phone, "Apply")
        expect(phone.locator("#act")).to_be_visible()
