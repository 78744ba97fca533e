import pytest

from campaigns.core.context import acting
from campaigns.core.visibility import EVERYONE
from campaigns.notify.telling import tell
from campaigns.schedule.notices import NIGHT_CHANGED
from tests.wallclock import WallClock


@pytest.fixture
def clock(monkeypatch):
    return WallClock(monkeypatch, "2030-01-07 12:00")


@pytest.fixture
def say(table):
    def say(text, audience=EVERYONE, title="News", key=None):
        with acting(table.gm, "test") as ctx:
            tell(ctx, audience, NIGHT_CHANGED, title, text, key=key or text[:50])

    return say


@pytest.fixture
def deliver(table, clock):
    def deliver(minutes=1):
        clock.wait(minutes=minutes)
        table.work()

    return deliver
