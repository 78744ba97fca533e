"""A roll from a sheet in each game, on a phone, within its tap budget."""

import pytest
from playwright.sync_api import expect

from .hands import at_most, lines, send, tap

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


def test_a_check_is_applied_and_repeated(sit, samples):
    """DICE-1, DICE-5"""
    phone = sit(samples["rolldown"]["players"][1])

    tap(phone, "Apply")
    expect(lines(phone).first).to_contain_text("Bell rope 2d6 → 2d4")
    with at_most(2, phone):
        tap(phone, "Check for Brother Osk")
        send(phone, "Roll")

    expect(lines(phone).first.locator(".legend")).to_contain_text("Bell rope 2d4")
    expect(phone.locator(".tray").first).to_be_in_viewport(ratio=1)
