from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format

from campaigns.core.facts import Fact
from campaigns.core.words import counted


class NightPlanned(Fact):
    topics = ("nights",)
    icon = "calendar"

    starts_at: datetime

    def sentence(self) -> str:
        when = date_format(timezone.localtime(self.starts_at), "l j F, H:i T")
        return f"planned a game night for {when}"


class NightStarted(Fact):
    topics = ("nights",)
    icon = "flame"

    number: int
    here: list[str]

    def sentence(self) -> str:
        company = f" with {', '.join(self.here)}" if self.here else ""
        return f"began game night {self.number}{company}"


class AttendanceChanged(Fact):
    topics = ("nights",)
    icon = "user-check"

    name: str
    here: bool

    def sentence(self) -> str:
        return f"marked {self.name} as {'here' if self.here else 'away'}"


class NightEnded(Fact):
    topics = ("nights",)
    icon = "moon-star"

    number: int

    def sentence(self) -> str:
        return f"ended game night {self.number}"


class DaysPassed(Fact):
    topics = ("calendar",)
    icon = "sunrise"

    days: int
    day: int

    def sentence(self) -> str:
        return f"let {counted(self.days, 'day')} pass. It is day {self.day}."


class DayCorrected(Fact):
    """The count was wrong. No time has passed in the story."""

    topics = ("calendar",)
    icon = "pencil"

    before: int
    day: int

    def sentence(self) -> str:
        return f"corrected the calendar: day {self.before} → day {self.day}"
