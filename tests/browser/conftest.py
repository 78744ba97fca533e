"""Real browsers against the real `meanwhile` command: web server, workers and beat."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import Server

PATIENCE_MS = 30_000
SCREENS = {
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
}


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("MEANWHILE_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    if not path:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    # Package scope, because Playwright's event loop must be gone before Django's ORM is used.
    with sync_playwright() as playwright:
        # Emulating a graphics card costs time, and no test needs one.
        quiet = ["--disable-gpu", "--disable-software-rasterizer", "--disable-smooth-scrolling"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running
        assert "Traceback" not in running.output()


@pytest.fixture
def device(browser):
    """Opens a separate browser for each person, and fails on a script error or a blocked load."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_device(screen, **options):
        context = browser.new_context(reduced_motion="reduce", **SCREENS[screen] | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.message))
        contexts.append(context)
        return context.new_page()

    yield open_device
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def samples(server):
    """Fresh sample campaigns by game, as `meanwhile demo --json` prints them."""
    return {each["game"]: each for each in json.loads(server.run("demo", "--json"))["campaigns"]}


@pytest.fixture
def sit(server, device):
    """Open a seat link on a new device, and wait until its table is live."""

    def take_seat(path, screen="phone", **options):
        page = device(screen, **options)
        page.goto(server.url + path)
        page.get_by_role("button").click()
        page.wait_for_selector("body[data-connected]")
        return page

    return take_seat
