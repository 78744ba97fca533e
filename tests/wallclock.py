"""Setting the time that Django tells."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone


class WallClock:
    def __init__(self, monkeypatch, start):
        self.set(start)
        clock = self

        class AnyDatetime(type):
            def __instancecheck__(cls, value):
                return isinstance(value, datetime)

        class Stopped(metaclass=AnyDatetime):
            @staticmethod
            def now(tz):
                clock.now += timedelta(microseconds=1)  # What happens later is later.
                return clock.now

        monkeypatch.setattr(timezone, "datetime", Stopped)

    def set(self, text):
        self.now = utc(text)

    def wait(self, **span):
        self.now += timedelta(**span)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
