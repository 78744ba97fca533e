from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from campaigns.core.models import Tracked
from characters.rolldown.compendium.models import Entry
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS, WORST

from .rules import Need, Period

PERIODS = [(period.value, period.value) for period in Period]
BY_THE_CLOCK = Q(need="")


class Course(models.Model):
    """How a hazard runs (TRV-13). An exposure copies it, so that editing one rewrites nothing."""

    period = models.CharField("grows every", max_length=5, choices=PERIODS, default="hour")
    onset = models.PositiveSmallIntegerField(
        "target to hold out",
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(30)],
        help_text="Rolled every period until it is failed. Empty: the debuff comes at once.",
    )
    stat = models.CharField(
        "stat to hold out", max_length=10, choices=[(s, s) for s in STATS], default="Grit"
    )
    recovery = models.CharField("eases every", max_length=5, choices=PERIODS, default="hour")
    remedy = models.CharField("what ends it", max_length=80, blank=True)
    untreated = models.BooleanField("eases only once treated", default=False)
    knocks_out = models.BooleanField("knocks out at d12", default=False)
    need = models.CharField(
        "counted at camp as a lack of",
        max_length=5,
        choices=[(need.value, need.value) for need in Need],
        blank=True,
        help_text="Then the long rest grows and eases it, in place of the periods above.",
    )

    class Meta:
        abstract = True

    @property
    def course(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Course._meta.fields}


class Hazard(Course, Entry):  # noqa: DJ008
    """SET-10."""

    class Meta(Entry.Meta):
        pass

    @property
    def summary(self) -> str:
        if self.need:
            return f"from lack of {self.need}"
        onset = f", once {self.stat} {self.onset} fails" if self.onset else ""
        return f"grows every {self.period}{onset}"


class Exposure(Course, Tracked):
    """One character and one hazard, from the first breath held until the debuff is gone."""

    actor = models.ForeignKey(Actor, models.CASCADE, related_name="exposures")
    name = models.CharField(max_length=60)
    debuff = models.ForeignKey(Pool, models.SET_NULL, null=True, blank=True, related_name="+")
    unmet = models.BooleanField("the need is unmet", default=True)
    lack = models.PositiveIntegerField(default=0)  # As `rules` counts it. For rest, today's march.
    doomed = models.BooleanField("has grown past d12, and waits for the GM", default=False)

    seen_by = "actor__audience"
    topic = "hazards"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["actor", "name"], condition=Q(archived=False), name="exposed_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.actor}'s {self.name}"

    @property
    def size(self) -> int:
        """The sheet has the last word, since its dice can be changed by hand."""
        return self.debuff.size if self.debuff and not self.debuff.archived else 0

    @property
    def is_worst(self) -> bool:
        return self.size >= WORST

    @property
    def matters(self) -> bool:
        """One day without food, say, is counted and not shown."""
        return bool(self.size or self.doomed or (self.unmet and not self.need))

    @property
    def outlook(self) -> str:
        if self.need:
            return f"Grows without {self.need}" if self.unmet else f"Easing with {self.need}"
        if not self.unmet:
            return "Needs treatment" if self.untreated else f"Eases every {self.recovery}"
        if self.size or not self.onset:
            return f"Grows every {self.period}"
        return f"Holding out: {self.stat} {self.onset} every {self.period}"
